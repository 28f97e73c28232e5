package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which folders outside the project are allowed roots by default. */
class LinkedWorktreesTest {
  @TempDir Path folder;
  private Path main;
  private Path linked;

  @BeforeEach
  void createRepository() throws Exception {
    folder = folder.toRealPath();
    main = Git.repository(folder.resolve("main"));
    linked = worktree(main, "linked");
  }

  @Test
  void aLinkedWorktreeCanBeClaimed() {
    assertThat(claim(board(main, "."), linked).status()).isZero();
  }

  @Test
  void aWorktreeOfARepositoryInsideTheProjectCanBeClaimed() throws Exception {
    Path app = Git.repository(folder.resolve("project/app"));

    assertThat(claim(board(app.getParent(), "app"), worktree(app, "w")).status()).isZero();
  }

  @Test
  void oneWorktreeOfABareRepositoryAdmitsAnother() throws Exception {
    Path bare = bareClone();
    Shell shell = board(worktree(bare, "first"), ".");

    assertThat(claim(shell, worktree(bare, "second")).status()).isZero();
  }

  @Test
  void aTasksRepositoryMayBeLinkedToOneOutsideTheProject() throws Exception {
    Path bare = bareClone();
    Shell shell = board(worktree(bare, "project/app").getParent(), "app");

    assertThat(claim(shell, worktree(bare, "second")).status()).isZero();
  }

  @Test
  void anArtifactMayLieInALinkedWorktree() throws Exception {
    Path artifact = Git.repository(linked.resolve("vendor")).resolve("out.txt");
    Files.writeString(artifact, "built");

    assertThat(handIn(artifact).status()).isZero();
  }

  @Test
  void aLinkDoesNotLeadOutOfAWorktree() throws Exception {
    Path outside = Files.writeString(folder.resolve("outside"), "");

    assertNotAllowed(handIn(Files.createSymbolicLink(linked.resolve("link"), outside)));
  }

  @Test
  void aFolderThatOnlyClaimsToBeLinkedIsRefused() throws Exception {
    Path copy = Files.createDirectory(folder.resolve("copy"));
    Files.copy(linked.resolve(".git"), copy.resolve(".git"));

    assertNotAllowed(claim(board(main, "."), copy));
  }

  @Test
  void aGitFolderThatTheRepositoryDoesNotListIsRefused() throws Exception {
    Path own = Files.createDirectories(folder.resolve("made/worktrees/own"));
    Path entry = Files.writeString(folder.resolve("made/.git"), "gitdir: " + own);
    Files.writeString(own.resolve("gitdir"), entry.toString());
    Files.writeString(own.resolve("commondir"), main.resolve(".git").toString());

    assertNotAllowed(handIn(entry));
  }

  @Test
  void aWorktreeOfAnotherRepositoryIsRefused() throws Exception {
    Path other = worktree(Git.repository(folder.resolve("other")), "others");

    assertNotAllowed(claim(board(main, "."), other));
  }

  @Test
  void rootsThatTheOperatorNamesAreTheOnlyOnes() {
    Shell shell = board(main, ".");
    shell.variables.put("TASKBOARD_ALLOW_ROOTS", main.toString());

    assertNotAllowed(claim(shell, linked));
  }

  @Test
  void aCallersRootsStillNarrow() {
    board(main, ".");
    ClaimOptions narrowed =
        ClaimOptions.builder().worktree(linked.toString()).allowedRoots(List.of(".")).build();

    try (Board board = Boards.builder().stateFile(main.resolve("board.json")).open()) {
      assertThatThrownBy(() -> board.worker("me").claim("T1", narrowed))
          .hasFieldOrPropertyWithValue("code", ErrorCode.PATH_NOT_ALLOWED)
          .hasMessageContaining("allowed_roots");
    }
  }

  private Path worktree(Path repository, String name) throws Exception {
    Git.run(repository, "worktree", "add", "--quiet", "--detach", folder.resolve(name).toString());
    return folder.resolve(name);
  }

  private Path bareClone() throws Exception {
    Git.run(folder, "clone", "--quiet", "--bare", "main", "bare.git");
    return folder.resolve("bare.git");
  }

  private static Shell board(Path project, String repository) {
    Shell shell = Shell.withEmptyBoard(project);
    shell.ok("add Build --repository", repository);
    return shell;
  }

  private static Shell.Result claim(Shell shell, Path worktree) {
    return shell.run("claim T1 --worktree", worktree.toString());
  }

  /** Completes a task that has no repository. */
  private Shell.Result handIn(Path artifact) {
    Shell shell = Shell.withEmptyBoard(main);
    shell.ok("add Build");
    shell.ok("claim T1");
    return shell.run("complete T1 --summary Built --artifact", artifact.toString());
  }

  private static void assertNotAllowed(Shell.Result result) {
    result.assertRefused(1, "PATH_NOT_ALLOWED");
  }
}
