package dev.agentlaunchpad.board.impl.internal.git;

import static dev.agentlaunchpad.board.impl.internal.git.GitProgramTest.git;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.Diff.ChangedFile;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitDiffTest {
  @TempDir Path project;
  private Board board;

  @BeforeEach
  void startABranch() throws Exception {
    git(project, "init", "--initial-branch=main");
    write("kept", "one\n\ntwo\n");
    write("old name", "moves whole\n");
    write("becomes a link", "text\n");
    commit();
    git(project, "checkout", "-b", "work");
    board = Boards.builder().inMemory().projectFolder(project).open();
    board.planner().addTasks(List.of(TaskSpec.builder("A task").id("a").build()));
    board.claim("a", "agent-1");
    board.worker("agent-1").addGates("a", Set.of(Gate.LAND), "main (repository 0123)");
  }

  @AfterEach
  void close() {
    board.close();
  }

  @Test
  void eachFileGetsItsOwnPatch() throws Exception {
    Files.delete(project.resolve("becomes a link"));
    Files.createSymbolicLink(project.resolve("becomes a link"), Path.of("kept"));
    write("binary", "\0");
    write("kept", "one\n\ndiff --git a/x b/x\n");
    git(project, "mv", "old name", "new\tname");
    write("z", "last\n");

    List<ChangedFile> files = board.queries().diff("a", commit()).files();

    assertThat(files)
        .extracting(ChangedFile::path, ChangedFile::renamedFrom, ChangedFile::isBinary)
        .containsExactly(
            tuple("becomes a link", null, false),
            tuple("binary", null, true),
            tuple("kept", null, false),
            tuple("new\tname", "old name", false),
            tuple("z", null, false));
    assertThat(files.get(2).patch())
        .isEqualTo("@@ -1,3 +1,3 @@\n one\n \n-two\n+diff --git a/x b/x\n");
    assertThat(files.get(4).patch()).isEqualTo("@@ -0,0 +1 @@\n+last\n");
    assertThat(files).noneMatch(ChangedFile::isTruncated);
  }

  @Test
  void allCommitsOfTheWorkCountAndNoneOfTheTargetsBeforeOrAfterLanding() throws Exception {
    write("first", "1\n");
    commit();
    write("second", "2\n");
    String work = commit();
    board.submit("a", "agent-1", work);
    git(project, "checkout", "main");
    write("other", "3\n");
    commit();
    assertThat(paths(work)).containsExactly("first", "second");

    git(project, "merge", "--no-edit", "work");
    assertThat(board.queries().diff("a", work).isLastCommitOnly()).isTrue();
    assertThat(paths(work)).containsExactly("second");

    String landed = git(project, "rev-parse", "HEAD");
    board.planner("lander").judge("a", Verdict.approve(Gate.LAND, null).landedAs(landed));
    assertThat(paths(work)).containsExactly("first", "second");
  }

  @Test
  void aWholeChangeIsComparedWithItsBaseWhateverBecomesOfTheTarget() throws Exception {
    write("not on the target", "1\n");
    commit();
    String work = wholeChange("own");
    assertThat(paths(work)).containsExactly("own");

    git(project, "branch", "--force", "main", work);

    assertThat(paths(work)).containsExactly("own");
    assertThat(board.queries().diff("a", work).isLastCommitOnly()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Work\n\nBase: %2$s", "Work\n\nBase: %1$s\n\nMore words"})
  void aBaseThatIsNotTheParentsTrailerDoesNotCount(String message) throws Exception {
    write("first", "1\n");
    String parent = commit();
    write("second", "2\n");

    String work = commit(message.formatted(parent, git(project, "rev-parse", "main")));

    assertThat(paths(work)).containsExactly("first", "second");
  }

  @Test
  void landedWorkIsShownAfterItsHandInHasBeenCollected() throws Exception {
    String work = wholeChange("own");
    land(work, "as landed");
    git(project, "branch", "-D", "work");
    git(project, "reflog", "expire", "--expire=now", "--all");
    git(project, "gc", "--prune=now");

    assertThat(new GitProgram().find(project).orElseThrow().hasCommit(work)).isFalse();
    assertThat(paths(work)).containsExactly("as landed");
    assertThat(board.queries().diff("a", work).isLastCommitOnly()).isFalse();
  }

  @Test
  void theHandInStandsInForALandingThatIsNotHere() throws Exception {
    String work = wholeChange("own");
    board.submit("a", "agent-1", work);
    board.planner("lander").judge("a", Verdict.approve(Gate.LAND, null).landedAs("f".repeat(40)));

    assertThat(paths(work)).containsExactly("own");
  }

  @Test
  void anEarlierRoundIsNotComparedWithALaterLanding() throws Exception {
    write("earlier", "1\n");
    String earlier = commit();
    board.submit("a", "agent-1", earlier);
    board.planner("lander").judge("a", Verdict.reject(Gate.LAND, "Red"));
    board.claim("a", "agent-1");

    land(wholeChange("later"), "later");

    assertThat(paths(earlier)).containsExactly("earlier");
  }

  @Test
  void aCommitThatWasAmendedOutOfTheTargetIsNotTheWork() throws Exception {
    git(project, "checkout", "main");
    write(".env", "secret\n");
    commit();
    git(project, "checkout", "-B", "work");
    write("first", "1\n");
    commit();
    write("second", "2\n");
    String work = commit();
    git(project, "checkout", "main");
    git(project, "rm", ".env");
    git(project, "commit", "--amend", "--allow-empty", "--no-edit");

    assertThat(paths(work)).containsExactly("first", "second");
    assertThat(new GitProgram().find(project).orElseThrow().diff(work, null, null).files())
        .extracting(ChangedFile::path)
        .containsExactly("first", "second");
  }

  @Test
  void aHugeChangeIsCutAndSaysSo() throws Exception {
    write("a huge file", "a line\n".repeat(1_000_000));
    for (int i = 0; i < 310; i++) {
      write("file " + i, i + "\n");
    }

    Diff diff = board.queries().diff("a", commit());

    assertThat(diff.totalFiles()).isEqualTo(311);
    assertThat(diff.files()).hasSize(300).allMatch(ChangedFile::isTruncated);
    assertThat(diff.files().get(0).added()).isEqualTo(1_000_000);
    assertThat(diff.files().get(0).patch()).hasSizeBetween(59_000, 60_000).endsWith("+a line\n");
  }

  @Test
  void neitherATasksTextNorTheRepositoryRunsAnything() throws Exception {
    Path trace = project.resolve("ran");
    write("kept", "changed\n");
    String work = commit();
    write(".git/info/attributes", "* diff=trace\n");
    git(project, "config", "diff.trace.textconv", "touch '" + trace + "'; cat");
    git(project, "config", "diff.external", "touch '" + trace + "'; true");

    Diff diff = new GitProgram().find(project).orElseThrow().diff(work, "--output=" + trace, null);

    assertThat(diff.files().get(0).patch()).contains("+changed");
    assertThat(trace).doesNotExist();
    assertThatThrownBy(() -> board.queries().diff("a", "--output=" + trace))
        .hasMessageContaining("commit_hash");
  }

  @Test
  void aFirstCommitAddsAllOfItsFiles() throws Exception {
    assertThat(paths(git(project, "rev-parse", "main"))).hasSize(3);
  }

  private List<String> paths(String commit) {
    return board.queries().diff("a", commit).files().stream().map(ChangedFile::path).toList();
  }

  private void write(String name, String text) throws Exception {
    Files.writeString(project.resolve(name), text);
  }

  private String wholeChange(String file) throws Exception {
    write(file, "work\n");
    return commit("Work\n\nTask: a\nBase: " + git(project, "rev-parse", "HEAD"));
  }

  /** Lands the work as a commit of its own, which adds this file to a target that has moved on. */
  private void land(String work, String file) throws Exception {
    board.submit("a", "agent-1", work);
    git(project, "checkout", "main");
    write("other", "3\n");
    commit();
    write(file, "work\n");
    board.planner("lander").judge("a", Verdict.approve(Gate.LAND, null).landedAs(commit()));
  }

  private String commit() throws Exception {
    return commit("Work");
  }

  private String commit(String message) throws Exception {
    git(project, "add", "--all");
    git(project, "commit", "--message=" + message);
    return git(project, "rev-parse", "HEAD");
  }
}
