package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.TaskSpec;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shape, message, author and signature of what lands. */
class LandedCommitTest extends OnAProject {
  @Test
  void sixTasksMakeSixCommitsInALine() throws Exception {
    List<String> ids = List.of("a", "b", "c", "d", "e", "f");
    ids.forEach(this::add);
    assertAllLands(runner(WRITE + "; " + COMMIT).jobs(3));
    assertThat(sh("git rev-list main")).hasLineCount(7);
    assertThat(sh("git rev-list --merges main")).isEmpty();
    for (String id : ids) {
      assertThat(landedBy(id)).containsExactly(id);
    }
  }

  @Test
  void theResultsCommitMessageReplacesTheTitleAndTheSummary() throws Exception {
    add("a");
    assertAllLands(
        runner(WRITE + "; " + result("{'summary': 'Wrote it', 'commit_message': 'feat: add a'}")));
    assertThat(sh("git log -1 --format=%B"))
        .isEqualTo(
            "feat: add a\n\nTask: a\nHand-in: " + board.status("a").submission().commitHash());
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary", "commit_message"})
  void terminalEscapesDoNotReachTheMessage(String key) throws Exception {
    Files.writeString(
        folder.resolve("result"),
        "{\"" + key + "\": \"All \\u001b[31mgreen\\u001b[0m\\u0007\\r\\u009b\\nNext line\"}");
    add("a");
    assertAllLands(runner(WRITE + "; cp $T/result $TASKBOARD_RESULT"));
    assertThat(sh("git log -1 --format=%B"))
        .contains("green", "\nNext line")
        .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
  }

  @Test
  void othersCommitsLandAsOneThatKeepsTheirAuthor() throws Exception {
    handIn(
        "a",
        "export GIT_AUTHOR_NAME=Bob GIT_AUTHOR_EMAIL=bob@example.com && touch one && git add . && git commit -qm One && touch two");
    assertAllLands(runner().jobs(0));
    assertThat(sh("git log --format='%an %ae'"))
        .isEqualTo("Bob bob@example.com\nPerson person@example.com");
    assertThat(landedBy("a")).containsExactly("one", "two");
  }

  @Test
  void itIsSignedAsGitsConfigurationSays() throws Exception {
    require("ssh-keygen -q -t ed25519 -N '' -f $T/key", "no ssh-keygen");
    signWith("$T/key");
    sh(
        "echo person@example.com $(cat $T/key.pub) >$T/signers; git config gpg.ssh.allowedSignersFile $T/signers");
    add("a");
    assertAllLands(runner(WRITE));
    assertThat(sh("git log -1 --format=%G?")).isEqualTo("G");
  }

  @Test
  void signingThatCannotWorkIsRefusedBeforeAnyClaim() throws Exception {
    signWith("$T/missing");
    add("a");
    assertThatThrownBy(() -> runner(WRITE).build().run())
        .isInstanceOf(BoardException.class)
        .hasMessageContaining("Builder.noSign");
    assertThat(events("a", EventType.CLAIMED)).isEmpty();
  }

  @Test
  void noSignNeedsNoKey() throws Exception {
    signWith("$T/missing");
    add("a");
    assertAllLands(runner(WRITE).noSign());
    assertThat(sh("git cat-file commit main")).doesNotContain("gpgsig");
  }

  private void signWith(String key) throws Exception {
    sh(
        "git config commit.gpgsign true; git config gpg.format ssh; git config user.signingKey "
            + key);
  }

  @Test
  void anIssuesTaskClosesThatIssueAlone() throws Exception {
    add("a", spec -> spec.title("Fixes #2 for @ann").closes("ann/bread#1"));
    assertAllLands(runner(WRITE));
    assertThat(sh("git log -1 --format=%B"))
        .contains("\nTask: a\nCloses: ann/bread#1\n")
        .doesNotContain("#2", "@ann");
  }

  @Test
  void subtasksLeaveTheIssueToTheirParent() throws Exception {
    add("a", spec -> spec.closes("1"));
    board.claim("a", "other");
    board
        .worker("other")
        .split(
            "a",
            List.of(TaskSpec.builder("Fixes #2").build(), TaskSpec.builder("Fixes #4").build()));
    assertAllLands(runner(WRITE));
    assertThat(sh("git log -1 --format=%B")).contains("Closes: #1");
    assertThat(sh("git log --format=%B main~")).contains("Fixes").doesNotContainPattern("#\\d");
    assertThat(Report.after(0, board).markdown())
        .containsOnlyOnce("Closes")
        .contains("\n\nCloses: #1\n\n")
        .doesNotContain("#2");
  }

  @Test
  void theRevertOfAnIssuesTaskClosesNothing() throws Exception {
    add("a", spec -> spec.title("Fixes #2").closes("1"));
    assertAllLands(runner(WRITE));
    board.planner().revert("a", "It was wrong");
    assertAllLands(runner(WRITE));
    assertThat(sh("git log -1 --format=%B")).contains("Revert").doesNotContainPattern("#\\d");
    assertThat(Report.after(0, board).markdown()).doesNotContain("Closes");
  }
}
