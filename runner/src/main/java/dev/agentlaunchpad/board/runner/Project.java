package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.ChangedFiles;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.attempt.Cleanup;
import dev.agentlaunchpad.board.runner.internal.attempt.CurrentWork;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.queue.Screening;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What runs have left in a project's repository: logs, work and workspaces. It is thread-safe, and
 * worth keeping, since it looks for the repository only once. It reads the machine's disk, so it is
 * for the operator alone.
 */
public final class Project {
  private final Board board;
  private final List<Path> folders;
  private final Map<String, String> environment;
  private @Nullable Repository repository;

  /**
   * Where a task's work is.
   *
   * @param branch null until work is saved, and once it has landed
   * @param folder the workspace of an attempt that is under way
   */
  public record Place(@Nullable String branch, @Nullable Path folder) {
    /** That of a task which has no work here. */
    public static final Place NOWHERE = new Place(null, null);
  }

  private Project(Board board, List<Path> folders, Map<String, String> environment) {
    this.board = board;
    this.folders = folders;
    this.environment = environment;
  }

  /** The board's project, or this process's if only that has had a run, with its variables. */
  public static Project of(Board board) {
    Path here = Path.of("").toAbsolutePath();
    return new Project(board, List.of(board.projectFolder(), here), System.getenv());
  }

  /**
   * The repository that holds this folder if it has had a run, and otherwise the board's. The
   * secrets among the variables are masked in diffs.
   */
  public static Project of(Board board, Path folder, Map<String, String> environment) {
    return new Project(board, List.of(folder, board.projectFolder()), environment);
  }

  /** What agents said and did on a task, and the output of its other programs. */
  public TaskLog log(String taskId) throws IOException {
    Task task = board.status(taskId);
    Path readable = Logs.readable(repository(), task);
    // Release 1.1 kept the raw log alone.
    Path raw = Logs.raw(repository(), task);
    return new TaskLog(Files.exists(raw) && !Files.exists(readable) ? raw : readable);
  }

  /** All that programs printed on a task, with secrets masked. */
  public TaskLog rawLog(String taskId) throws IOException {
    return new TaskLog(Logs.raw(repository(), board.status(taskId)));
  }

  /** The task's change as it is now; empty if it has none. A running agent notices nothing. */
  public Optional<TaskDiff> diff(String taskId) throws IOException {
    Task task = board.status(taskId);
    Repository found = repository();
    SecretMask secrets = secrets(found.top());
    return found.inquire(
        git -> {
          CurrentWork work = CurrentWork.of(found, git, task).orElse(null);
          if (work == null) {
            return Optional.empty();
          }
          Diff diff =
              work.stage() == TaskDiff.Stage.UNDER_WAY
                  ? board.queries().diff(taskId, work.commit(), git.slot().folder())
                  : diff(taskId, work.commit());
          List<Diff.ChangedFile> files =
              diff.files().stream().map(file -> mask(file, secrets)).toList();
          Diff masked = new ChangedFiles(files, diff.totalFiles(), diff.isLastCommitOnly());
          return Optional.of(new TaskDiff(work.stage(), masked));
        });
  }

  /** What one of the task's commits changes, unmasked. The board may lie outside the repository. */
  public Diff diff(String taskId, String commit) throws IOException {
    try {
      return board.queries().diff(taskId, commit);
    } catch (BoardException e) {
      if (e.code() != ErrorCode.COMMIT_NOT_FOUND || board.status(taskId).target() == null) {
        throw e;
      }
      return board.queries().diff(taskId, commit, repository().top());
    }
  }

  /** Where the task's work is on this machine. */
  public Place place(String taskId) throws IOException {
    Task task = board.status(taskId);
    if (task.target() == null) {
      return Place.NOWHERE;
    }
    Path slot = CurrentWork.slotOf(repository(), task);
    String branch =
        repository()
            .inquire(git -> Optional.ofNullable(CurrentWork.branchOf(git, task)))
            .orElse(null);
    return new Place(branch, slot == null ? null : Workspaces.folderOf(slot));
  }

  /**
   * Removes idle workspaces, and the branches, hidden refs and left-out files of finished tasks.
   * What a run uses, unsaved work, and a person's checkouts and unlanded commits all stay.
   */
  public List<Leftover> clean() throws IOException {
    if (board.isReadOnly()) {
      throw new BoardException(
          ErrorCode.READ_ONLY, "The board is read-only, so nothing is removed.");
    }
    Repository found = repository();
    return found.inquire(git -> new Cleanup(found, git).run(board));
  }

  private static Diff.ChangedFile mask(Diff.ChangedFile file, SecretMask secrets) {
    boolean isSecret = Screening.isLikelySecret(file.path(), file.patch());
    return new ChangedFiles.Entry(
        file.path(),
        file.renamedFrom(),
        file.oldMode(),
        file.newMode(),
        file.isBinary(),
        file.added(),
        file.removed(),
        isSecret ? "" : secrets.mask(file.patch()),
        file.isTruncated() || (isSecret && !file.patch().isEmpty()));
  }

  /** The run's own variables are unknown here, but its copied files are the project's. */
  private SecretMask secrets(Path top) throws IOException {
    List<String> files =
        Folders.list(top).stream()
            .map(file -> String.valueOf(file.getFileName()))
            .filter(name -> Screening.isLikelySecret(name, ""))
            .toList();
    SecretMask secrets = SecretMask.in(environment);
    for (Map<String, String> variable :
        new CopiedFiles(top, files, Set.of(), Globs.of()).variables()) {
      secrets = secrets.and(variable);
    }
    return secrets;
  }

  private synchronized Repository repository() throws IOException {
    for (Iterator<Path> next = folders.iterator(); repository == null && next.hasNext(); ) {
      try {
        Repository found = Repository.find(next.next(), environment);
        repository = Files.exists(found.runnerFolder()) ? found : null;
      } catch (BoardException ignored) {
        // The board's project is tried last, and its refusal is the one to give.
      }
    }
    return repository != null ? repository : Repository.find(board.projectFolder(), environment);
  }
}
