package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Brief;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Reading a diff, and commenting on its lines. */
class DiffBrowserTest extends InABrowser {
  private Path project;

  @BeforeEach
  void startABranch() throws Exception {
    project = Files.createDirectory(folder.resolve("project"));
    git(project, "init", "--initial-branch=main");
    commit("sum.py", "def add(a, b):\n    return a - b\n");
    git(project, "checkout", "-b", "work");
    add(task("a").review(true).repository("project"));
  }

  @Test
  void commentsOnLinesReachTheNextBrief() throws Exception {
    submit(commit("sum.py", "def add(a, b):\n    return '<b>' + a\n"));
    String atLength = "Add both. ".repeat(120).strip();
    openAsOperator("?task=a");

    browser.click("ins");
    browser.type(atLength);
    browser.click("del");
    browser.type("Why did this go?");
    browser.click(".panel [data-action=reject]");
    browser.seesMatch("dialog", "2 comments on lines go with it");
    browser.fill("reason", "Nearly.");
    browser.seesVanish("dialog", this::confirm);

    assertThat(notesInTheBrief())
        .containsExactly(
            """
            Nearly.

            sum.py:2 (removed line)
            >     return a - b
            Why did this go?

            sum.py:2
            >     return '<b>' + a
            """
                + atLength);
  }

  @Test
  void keysAloneCommentOnALine() throws Exception {
    submit(commit("sum.py", "def add(a, b):\n    return a + b\n"));
    openAsOperator("?task=a");
    browser.sees("ins", "+    return a + b\n");

    browser.type(Keys.TAB, Keys.TAB, Keys.ARROW_DOWN, Keys.ENTER, Keys.ESCAPE);
    browser.type(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ARROW_UP, Keys.ENTER);
    browser.type("Name it sum.", Keys.ESCAPE, "r");
    browser.sees("dialog h2", "Reject a");
    browser.seesVanish("dialog", browser::send);

    assertThat(notesInTheBrief()).containsExactly("sum.py:1\n> def add(a, b):\nName it sum.");
  }

  @Test
  void draftsLastAsLongAsTheirHandIn() throws Exception {
    String work = commit("sum.py", "pass\n");
    submit(work);
    openAsOperator("?task=a");
    browser.click("ins");
    browser.type("Too little");
    browser.reload();
    browser.sees(".diff textarea", "Too little");

    board.planner("other").reject("a", null);
    pass(Duration.ofSeconds(1));
    submit(work);

    browser.holds("$('.round') && $('[data-key=Changes] ins') && !$('.diff textarea')");
    browser.click(".panel [data-action=reject]");
    browser.fill("reason", "Again");
    browser.seesVanish("dialog", this::confirm);
    assertThat(notesInTheBrief()).containsExactly(null, "Again");
  }

  @Test
  void approvalSaysThatCommentsOnLinesStayUnsent() throws Exception {
    submit(commit("sum.py", "pass\n"));
    openAsOperator("?task=a");
    browser.click("ins");
    browser.type("Too little");

    browser.click(".panel [data-action=approve]");

    browser.seesMatch("dialog", "1 comment on a line will not be sent");
  }

  @Test
  void diffNamesWhatBecameOfEachFile() throws Exception {
    commit("gone", "");
    git(project, "branch", "--force", "main");
    git(project, "rm", "gone");
    Files.createSymbolicLink(project.resolve("link"), Path.of("sum.py"));
    assertThat(project.resolve("sum.py").toFile().setExecutable(true)).isTrue();
    submit(commit("new", "text\n"));

    open("?task=a");

    browser.sees(
        ".file summary :is(.path, .tag)",
        "gone",
        "deleted",
        "link",
        "new symbolic link",
        "new",
        "new file",
        "sum.py",
        "file → executable file");
  }

  @Test
  void earlierRoundThatMergedItsTargetShowsItsOwnFiles() throws Exception {
    commit("own", "1\n");
    git(project, "checkout", "main");
    commit("of another task", "2\n");
    git(project, "checkout", "work");
    git(project, "merge", "--no-edit", "main");
    submit(git(project, "rev-parse", "HEAD"));
    board.planner("operator").reject("a", "Once more");
    git(project, "checkout", "work");
    submit(commit("own", "3\n"));
    git(project, "merge", "work");
    open("?task=a");

    browser.click(".round .verdict");

    browser.sees(".round .path", "own");
  }

  private List<String> notesInTheBrief() {
    return board.queries().brief("a").earlierAttempts().stream().map(Brief.Note::text).toList();
  }

  private void submit(String commit) throws Exception {
    board.claim("a", "agent-1");
    board.submit("a", "agent-1", commit);
    git(project, "checkout", "main");
  }

  private String commit(String file, String text) throws Exception {
    Files.writeString(project.resolve(file), text);
    git(project, "add", "--all");
    git(project, "commit", "--message=Work");
    return git(project, "rev-parse", "HEAD");
  }
}
