package dev.agentlaunchpad.board.impl.internal.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.git.GitFolders;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.inject.Inject;
import okio.HashingSource;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** The checks on repositories and files. Each runs {@linkplain Ledger#outside outside} the lock. */
public final class WorkspaceChecks {
  private final AllowedRoots roots;
  private final RepositoryChecker repositories;
  private final BoardSettings settings;

  /** A work tree that passed, and the root commit by which its repository is known from now on. */
  public record Checkout(String folder, @Nullable String anchor) {}

  @Inject
  WorkspaceChecks(AllowedRoots roots, RepositoryChecker repositories, BoardSettings settings) {
    this.roots = roots;
    this.repositories = repositories;
    this.settings = settings;
  }

  /** The anchor of a new task's repository; null if there is none, or none there yet. */
  public @Nullable String anchor(Ledger ledger, @Nullable String repository) {
    if (repository == null) {
      return null;
    }
    Optional<String> anchor =
        ledger.outside(
            List.of("anchor", repository),
            () ->
                find(roots.admit(roots.project(), repository, null, List.of()))
                    .flatMap(RepositoryChecker.WorkTree::rootCommit));
    return anchor.orElse(null);
  }

  /** Checks that the repository, or this worktree of it, is the same one, idle and clean. */
  public Checkout checkForWork(
      Ledger ledger, TaskRecord task, @Nullable String worktree, List<String> narrowing) {
    return ledger.outside(
        Arrays.asList("work", task.spec().repository(), task.origin().anchor(), worktree),
        () -> inspect(task, worktree, narrowing));
  }

  /** As {@link #checkForWork} for a held task, outside any transaction. */
  public Checkout inspect(TaskRecord task, @Nullable String worktree, List<String> narrowing) {
    RepositoryChecker.WorkTree tree = repositoryOf(task, narrowing);
    Path folder =
        roots.admit(
            roots.project(),
            requireNonNullElse(worktree, requireNonNull(task.spec().repository())),
            task.spec().repository(),
            narrowing);
    // The runner resets a workspace after the claim, so what it holds now does not count.
    if (!isWorkspaceOf(tree, folder)) {
      if (worktree != null) {
        Path common = tree.commonFolder();
        tree =
            find(folder)
                .filter(linked -> linked.commonFolder().equals(common))
                .orElseThrow(
                    () ->
                        mismatch(
                            folder
                                + " is not a worktree of the repository "
                                + task.spec().repository()));
      }
      checkIdleAndClean(tree);
    }
    String anchor = task.origin().anchor();
    return new Checkout(
        folder.toString(), anchor != null ? anchor : tree.rootCommit().orElse(null));
  }

  private void checkIdleAndClean(RepositoryChecker.WorkTree tree) {
    Optional<String> operation = tree.operation();
    if (operation.isPresent()) {
      throw new BoardException(
          ErrorCode.GIT_BUSY,
          "A %s is under way in %s. Finish or abort it first."
              .formatted(operation.get(), tree.top()));
    }
    String top = tree.top().toString();
    List<String> changes =
        tree.changes().stream().filter(change -> !isBoardFile(top + "/" + change)).toList();
    if (!changes.isEmpty()) {
      throw new BoardException(
          ErrorCode.GIT_DIRTY,
          top
              + " has uncommitted changes: "
              + Refusals.some(changes)
              + ". Commit or stash them, or claim with a clean worktree.");
    }
  }

  /**
   * Checks that every commit that a completion names is in the task's repository, or in the
   * runner's workspace that the lease names.
   */
  public void checkCommits(Ledger ledger, TaskRecord task, Completion completion) {
    List<String> commits = new ArrayList<>();
    Optional.ofNullable(completion.commitHash()).ifPresent(commits::add);
    completion.evidence().stream()
        .filter(entry -> entry.type() == Evidence.Type.COMMIT)
        .forEach(entry -> commits.add(entry.value()));
    State.Claimed lease = task.lease();
    String worktree = lease == null ? null : lease.worktree();
    Optional<String> missing =
        ledger.outside(
            Arrays.asList("commits", task.spec().repository(), task.origin().anchor(), worktree),
            () -> {
              RepositoryChecker.WorkTree tree = repositoryOf(task, completion.allowedRoots());
              return commits.stream()
                  .distinct()
                  .filter(
                      commit -> !tree.hasCommit(commit) && !isInWorkspace(commit, tree, worktree))
                  .findFirst();
            });
    if (missing.isPresent()) {
      throw new BoardException(
          ErrorCode.COMMIT_NOT_FOUND,
          "The repository %s has no commit %s. Commit your work there and give the hash that `git rev-parse HEAD` prints."
              .formatted(task.spec().repository(), missing.get()));
    }
  }

  /** What a commit changes for this task, outside any transaction. */
  public Diff diff(Task task, String commit, @Nullable Path given) {
    String repository = task.spec().repository();
    Path folder =
        given != null
            ? given
            : repository == null
                ? roots.project()
                : roots.admit(roots.project(), repository, null, List.of());
    Submission work = task.submission();
    String landed = work != null && commit.equals(work.commitHash()) ? work.landedCommit() : null;
    // A runner names its repository after the branch.
    String target = task.target();
    String branch = target == null ? null : target.split(" ", -1)[0];
    Optional<RepositoryChecker.WorkTree> tree = find(folder);
    // A hand-in that has landed is on no branch, so git may have collected it.
    if (landed != null && tree.isPresent() && tree.get().hasCommit(landed)) {
      return tree.get().diff(landed, branch, landed);
    }
    return tree.filter(found -> found.hasCommit(commit))
        .orElseThrow(
            () ->
                new BoardException(
                    ErrorCode.COMMIT_NOT_FOUND,
                    "No git repository at " + folder + " has the commit " + commit + "."))
        .diff(commit, branch, null);
  }

  /** The size and SHA-256 of each artifact of a completion. */
  public List<Submission.Artifact> measure(Ledger ledger, TaskRecord task, Completion completion) {
    State.Claimed lease = task.lease();
    String repository = task.spec().repository();
    String base = lease != null && lease.worktree() != null ? lease.worktree() : repository;
    return ledger.outside(
        Arrays.asList("artifacts", base, repository),
        () -> {
          Path folder =
              base == null
                  ? roots.project()
                  : roots.admit(roots.project(), base, repository, List.of());
          return completion.artifacts().stream()
              .map(
                  path -> measure(roots.admit(folder, path, repository, completion.allowedRoots())))
              .toList();
        });
  }

  private Submission.Artifact measure(Path file) {
    if (!Files.isRegularFile(file)) {
      throw Checks.invalid("The artifact " + file + " is missing or not a regular file.");
    }
    // Closing one of these would drop the locks that this process holds on it.
    if (isBoardFile(file.toString())) {
      throw Checks.invalid(
          "The artifact " + file + " is one of the board's own files; leave it out.");
    }
    try (HashingSource hashing = HashingSource.sha256(Okio.source(file.toFile()))) {
      long size = Okio.buffer(hashing).readAll(Okio.blackhole());
      Path project = roots.project();
      return new Work.FileReference(
          (file.startsWith(project) ? project.relativize(file) : file).toString(),
          size,
          hashing.hash().hex());
    } catch (IOException e) {
      throw Checks.invalid("Cannot read the artifact " + file + ": " + IoFailures.cause(e) + ".");
    }
  }

  private RepositoryChecker.WorkTree repositoryOf(TaskRecord task, List<String> narrowing) {
    Path folder =
        roots.admit(roots.project(), requireNonNull(task.spec().repository()), null, narrowing);
    RepositoryChecker.WorkTree tree =
        find(folder).orElseThrow(() -> mismatch(folder + " is not a git work tree"));
    String anchor = task.origin().anchor();
    if (anchor != null && !tree.hasCommit(anchor) && !isShallow(tree)) {
      throw mismatch(
          folder
              + " is no longer the repository that the task was made for, whose first commit was "
              + anchor);
    }
    return tree;
  }

  private boolean isInWorkspace(
      String commit, RepositoryChecker.WorkTree project, @Nullable String worktree) {
    return worktree != null
        && isWorkspaceOf(project, Path.of(worktree))
        && find(Path.of(worktree)).filter(workspace -> workspace.hasCommit(commit)).isPresent();
  }

  private static boolean isWorkspaceOf(RepositoryChecker.WorkTree project, Path folder) {
    return Files.isDirectory(folder)
        && GitFolders.holding(folder)
            .flatMap(GitFolders::workspaceOf)
            .filter(project.commonFolder()::equals)
            .isPresent();
  }

  /** A shallow clone may lack any old commit, so nothing tells it from another repository. */
  private static boolean isShallow(RepositoryChecker.WorkTree tree) {
    return tree.rootCommit().isEmpty() && tree.head().isPresent();
  }

  private Optional<RepositoryChecker.WorkTree> find(Path folder) {
    return Files.isDirectory(folder) ? repositories.find(folder) : Optional.empty();
  }

  /** The state file and its siblings change with every claim, and are nobody's uncommitted work. */
  private boolean isBoardFile(String path) {
    return Stream.of(settings.stateFile(), settings.namedStateFile())
        .anyMatch(file -> file != null && StateFiles.belongsTo(file, path));
  }

  private static BoardException mismatch(String what) {
    return new BoardException(
        ErrorCode.REPOSITORY_MISMATCH,
        what + ". Check the path, or ask a planner to correct the task.");
  }
}
