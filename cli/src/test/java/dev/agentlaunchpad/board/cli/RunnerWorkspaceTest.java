package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A runner's workspace is a repository of its own, which counts as a worktree of the project. */
class RunnerWorkspaceTest {
  @TempDir Path folder;
  private Path project;
  private Path workspace;
  private Shell shell;

  @BeforeEach
  void createProject() throws Exception {
    folder = folder.toRealPath();
    project = Git.repository(folder.resolve("project"));
    workspace = workspace(project, "job-1");
    shell = new Shell(project);
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
    shell.ok("init");
    shell.ok("add Build --repository .");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void aClaimMayNameIt(String ending) throws Exception {
    Files.writeString(workspace.resolve(".git/taskboard-slot"), slot(project, "job-1") + ending);
    Files.writeString(slot(project, "job-1").resolve("gitdir"), workspace.resolve(".git") + ending);

    assertThat(claim(workspace).status()).isZero();
    assertThat(shell.json("revalidate T1")).containsEntry("worktree", workspace.toString());
  }

  @Test
  void whatTheLastAttemptLeftDoesNotStopAClaim() throws Exception {
    Files.writeString(workspace.resolve("left"), "over");
    Files.createDirectory(workspace.resolve(".git/rebase-merge"));
    // Any git that ran here would fail on this.
    Files.writeString(workspace.resolve(".git/config"), "[broken");

    assertThat(claim(workspace).status()).isZero();
    assertThat(shell.run("revalidate T1").status()).isZero();
  }

  @Test
  void theProjectsBoardIsFoundFromInside() throws Exception {
    Path deep = Files.createDirectories(workspace.resolve("src/deep"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), workspace);

    assertThat(new Shell(deep).ok("list")).contains("Build");
    assertThat(new Shell(link).ok("list")).contains("Build");
  }

  @Test
  void anArtifactMayLieInIt() throws Exception {
    Path artifact = Files.writeString(workspace.resolve("out.txt"), "built");
    shell.ok("add Plain");
    shell.ok("claim T2");

    shell.ok("complete T2 --summary Done --artifact", artifact.toString());

    assertThat(shell.ok("show T2")).contains("out.txt");
  }

  @Test
  void aCommitMayExistOnlyInTheLeasedWorkspace() throws Exception {
    claim(workspace);
    String commit = commit(workspace);

    shell.ok("submit T1 --commit", commit);

    assertThat(shell.json("status T1")).containsEntry("commit_hash", commit);
  }

  @Test
  void aCommitOfAnotherWorkspaceIsNotFound() throws Exception {
    claim(workspace);

    shell
        .run("submit T1 --commit", commit(workspace(project, "job-2")))
        .assertRefused(1, "COMMIT_NOT_FOUND");
  }

  @Test
  void aFolderThatItsSlotDoesNotNameIsRefused() throws Exception {
    Path copy = Git.repository(folder.resolve("copy"));
    Files.copy(workspace.resolve(".git/taskboard-slot"), copy.resolve(".git/taskboard-slot"));

    claim(copy).assertRefused(1, "PATH_NOT_ALLOWED");
    new Shell(copy).run("list").assertRefused(64, "No board here");
  }

  @Test
  void aWorkspaceOfAnotherProjectIsRefused() throws Exception {
    claim(workspace(Git.repository(folder.resolve("other")), "others"))
        .assertRefused(1, "PATH_NOT_ALLOWED");
  }

  @Test
  void aWorkspaceOfAnotherRepositoryInTheProjectIsAMismatch() throws Exception {
    claim(workspace(Git.repository(project.resolve("inner")), "inners"))
        .assertRefused(1, "REPOSITORY_MISMATCH");
  }

  @Test
  void itsCopyOfATasksFileIsNoSplitBoard() throws Exception {
    Git.run(project, "worktree", "add", "--quiet", "--detach", "../linked");
    Shell outside = Shell.withTasks(project, Shell.TASKS);
    outside.ok("claim parser --agent a");

    assertThat(Shell.withTasks(workspace, Shell.TASKS).run("claim parser --agent b").err())
        .isEmpty();
    assertThat(outside.run("list").err()).isEmpty();
  }

  private Path workspace(Path repository, String name) throws Exception {
    Path top = folder.resolve(name);
    Git.run(folder, "clone", "--quiet", "--shared", repository.toString(), name);
    Path slot = Files.createDirectories(slot(repository, name));
    Files.writeString(slot.resolve("gitdir"), top.resolve(".git") + "\n");
    Files.writeString(top.resolve(".git/taskboard-slot"), slot + "\n");
    return top;
  }

  private static Path slot(Path repository, String name) {
    return repository.resolve(".git/taskboard/slots").resolve(name);
  }

  private static String commit(Path top) throws Exception {
    Git.run(
        top,
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "--allow-empty",
        "--message=Work");
    return Git.run(top, "rev-parse", "HEAD");
  }

  private Shell.Result claim(Path worktree) {
    return shell.run("claim T1 --worktree", worktree.toString());
  }
}
