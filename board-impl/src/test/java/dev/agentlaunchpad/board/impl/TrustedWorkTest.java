package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.internal.git.GitProgram;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedWorkTest extends OnJsonFile {
  private static final List<Criterion> CRITERIA =
      List.of(Criterion.of("tests", "Tests pass"), Criterion.of("docs", "Documented"));

  private static String git(Path tree, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-C",
                tree.toString(),
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private Path repository(String name) throws Exception {
    Path tree = Files.createDirectories(folder.resolve(name));
    git(tree, "init", "-q");
    git(tree, "commit", "--allow-empty", "-m", "Start " + name);
    return tree;
  }

  private static Completion.Builder work() {
    return Completion.builder().summary("Done");
  }

  @Test
  void everyPathToAFinishedTaskNeedsEvidence() {
    Board board = boardOf(task("a").criteria(CRITERIA).maxAttempts(1));
    Worker worker = board.worker("me");
    Completion half = work().evidence(List.of(Evidence.verification("tests", "Ran them"))).build();
    worker.claimNext();

    assertRefused(ErrorCode.EVIDENCE_MISSING, () -> board.submit("a", "me", COMMIT), "tests, docs");
    assertRefused(ErrorCode.EVIDENCE_MISSING, () -> worker.complete("a", half), "criteria: docs.");
    assertRefused(
        ErrorCode.EVIDENCE_MISSING, () -> board.planner("me").move("a", Column.DONE, half));
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () ->
            worker.complete(
                "a", work().evidence(List.of(Evidence.verification("typo", "x"))).build()),
        "typo");
    worker.fail("a", "red");
    assertRefused(
        ErrorCode.EVIDENCE_MISSING, () -> board.planner().recover("a", Recovery.COMPLETED, half));

    List<Evidence> whole =
        List.of(
            Evidence.verification("tests", "Ran them"),
            Evidence.of(Evidence.Type.COMMIT, "docs", COMMIT));
    board.planner().recover("a", Recovery.COMPLETED, work().evidence(whole).build());
    assertThat(boardOf().status("a").submission().evidence()).isEqualTo(whole);
  }

  @Test
  void artifactIsKeptAsPathSizeAndDigest() throws IOException {
    Worker worker = boardOf(task("a")).worker("me");
    worker.claimNext();
    Files.writeString(folder.resolve("out.txt"), "abc");

    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> worker.complete("a", work().artifacts(List.of("missing.txt")).build()),
        "missing.txt");
    worker.complete("a", work().artifacts(List.of("out.txt")).build());

    assertThat(boardOf().status("a").submission().artifacts())
        .singleElement()
        .returns("out.txt", Submission.Artifact::path)
        .returns(3L, Submission.Artifact::size)
        .returns(
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
            Submission.Artifact::sha256);
  }

  @Test
  void rootsCanBeNarrowedButNotLeft(@TempDir Path outside) throws IOException {
    Board board = boardOf(task("a"));
    Worker worker = board.worker("me");
    worker.claimNext();
    Path secret = Files.writeString(outside.resolve("secret"), "x");
    Files.createSymbolicLink(folder.resolve("link"), secret);
    Files.writeString(folder.resolve("inside"), "x");

    for (String path :
        List.of(secret.toString(), "link", "gone/../link", folder.relativize(secret).toString())) {
      assertRefused(
          ErrorCode.PATH_NOT_ALLOWED,
          () ->
              worker.complete(
                  "a", work().artifacts(List.of(path)).allowedRoots(List.of("/")).build()));
    }
    assertRefused(
        ErrorCode.PATH_NOT_ALLOWED,
        () ->
            worker.complete(
                "a", work().artifacts(List.of("inside")).allowedRoots(List.of("sub")).build()));
    assertRefused(
        ErrorCode.PATH_NOT_ALLOWED, () -> boardOf(task("b").repository(outside.toString())));
    assertThat(
            open(builder().allowRoot(outside))
                .worker("me")
                .complete("a", work().artifacts(List.of("link")).build())
                .task()
                .status())
        .isEqualTo(Status.SUBMITTED);
  }

  @Test
  void claimNeedsACleanIdleTreeAndSubmissionARealCommit() throws Exception {
    Path tree = repository("repo");
    Board board = boardOf(task("a").repository("repo"));
    String head = git(tree, "rev-parse", "HEAD");

    Path stray = Files.writeString(tree.resolve("stray.txt"), "x");
    assertRefused(ErrorCode.GIT_DIRTY, () -> board.claim("a", "me"), "stray.txt");
    Files.delete(stray);
    Path merge = Files.writeString(tree.resolve(".git/MERGE_HEAD"), head);
    assertRefused(ErrorCode.GIT_BUSY, () -> board.claim("a", "me"), "merge");
    Files.delete(merge);
    board.claim("a", "me");

    Files.writeString(stray, "x");
    assertRefused(ErrorCode.GIT_DIRTY, () -> board.worker("me").revalidate("a"));
    assertRefused(ErrorCode.COMMIT_NOT_FOUND, () -> board.submit("a", "me", COMMIT));
    assertRefused(
        ErrorCode.COMMIT_NOT_FOUND,
        () ->
            board
                .worker("me")
                .complete(
                    "a",
                    work()
                        .evidence(List.of(Evidence.of(Evidence.Type.COMMIT, null, COMMIT)))
                        .build()));
    assertThat(board.submit("a", "me", head).status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void claimMayNameALinkedWorktreeOfTheSameRepository() throws Exception {
    Path tree = repository("repo");
    repository("other");
    git(tree, "worktree", "add", "-q", "../linked");
    Files.writeString(tree.resolve("stray.txt"), "x");
    Worker worker = boardOf(task("a").repository("repo")).worker("me");

    assertRefused(
        ErrorCode.REPOSITORY_MISMATCH,
        () -> worker.claim("a", ClaimOptions.builder().worktree("other").build()));
    assertThat(worker.claim("a", ClaimOptions.builder().worktree("linked").build()).worktree())
        .endsWith("linked");
    assertThat(worker.revalidate("a").agentId()).isEqualTo("me");
  }

  @Test
  void replacedRepositoryIsNoticed() throws Exception {
    Path tree = repository("repo");
    Board board = boardOf(task("a").repository("repo"));
    Files.move(tree, folder.resolve("old"));
    Files.move(repository("other"), tree);

    assertRefused(ErrorCode.REPOSITORY_MISMATCH, () -> board.claim("a", "me"), "no longer");
  }

  @Test
  void claimNextPassesOverADirtyRepositoryAndThenSaysWhy() throws Exception {
    Files.writeString(repository("repo").resolve("stray.txt"), "x");
    Board board = boardOf(task("a").repository("repo"), task("b"));

    assertThat(board.worker("me").claimNext().task().id()).isEqualTo("b");
    assertRefused(ErrorCode.GIT_DIRTY, () -> board.worker("you").claimNext());
  }

  @Test
  void boardsOwnFilesDoNotMakeItsRepositoryDirty() throws Exception {
    repository(".");

    assertThat(boardOf(task("a").repository(".")).claim("a", "me").taskId()).isEqualTo("a");
  }

  @Test
  void neitherStoreOfAMigrationMakesItsRepositoryDirty() throws Exception {
    Path tree = repository("app");
    Boards.Builder builder = builder().stateFile(tree.resolve("old.json"));
    builder.migrate(tree.resolve("new.db").toString());
    Board board = open(builder);
    board.planner().addTasks(List.of(task("a").repository("app").build()));

    assertThat(board.claim("a", "me").taskId()).isEqualTo("a");
  }

  @Test
  void gitRunsOutsideTheLockAndTheLeaseIsCheckedAgain() throws Exception {
    String head = git(repository("repo"), "rev-parse", "HEAD");
    Board other = boardOf(task("a").repository("repo"));
    other.claim("a", "me");
    RepositoryChecker slow =
        tree -> {
          clock.advance(LEASE);
          CompletableFuture.supplyAsync(() -> other.claim("a", "you"))
              .orTimeout(20, TimeUnit.SECONDS)
              .join();
          return new GitProgram().find(tree);
        };

    assertRefused(
        ErrorCode.NOT_CLAIMED,
        () -> open(builder().repositoryChecker(slow)).submit("a", "me", head),
        "you");
  }

  @Test
  void onlyTheBoardsOwnFilesAreSparedByTheCleanCheckAndRefusedAsArtifacts() throws Exception {
    Path tree = repository("app");
    Board board = open(builder().stateFile(tree.resolve("board")));
    board.planner().addTasks(List.of(task("a").repository("app").build()));
    board.claim("a", "me");
    Files.writeString(tree.resolve("board_view.py"), "");

    assertRefused(
        ErrorCode.GIT_DIRTY,
        () -> board.worker("me").revalidate("a"),
        "changes: \"board_view.py\".");
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> board.worker("me").complete("a", work().artifacts(List.of("board.lock")).build()),
        "the board's own files");
  }

  @Test
  void pathConflictNamesThePathInTheWay() {
    List<String> many = IntStream.range(0, 40).mapToObj(i -> "src/" + i).toList();
    Board board = boardOf(task("a").paths(many), task("b").paths(List.of("src/39/main.c")));
    board.claim("a", "me");

    assertRefused(ErrorCode.PATH_CONFLICT, () -> board.claim("b", "you"), "\"a\" (src/39)");
  }

  @Test
  void conflictNamesTheFirstHolderAndItsPath() {
    Board board =
        boardOf(
            task("a").paths(List.of("lib")),
            task("b").paths(List.of("src")),
            task("c").paths(List.of("docs", "lib/x", "src/x")),
            task("d").paths(List.of("lib/x")));
    board.claim("a", "first");
    clock.advance(Duration.ofSeconds(1));
    board.claim("b", "second");

    assertRefused(ErrorCode.PATH_CONFLICT, () -> board.claim("c", "me"), "\"a\" (lib)");
    assertThat(board.worker("me").claimNext().task()).isNull();
  }
}
