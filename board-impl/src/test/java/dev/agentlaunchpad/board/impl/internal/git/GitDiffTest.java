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

  private String commit() throws Exception {
    git(project, "add", "--all");
    git(project, "commit", "--message=Work");
    return git(project, "rev-parse", "HEAD");
  }
}
