package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.attempt.CurrentWork;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.log.Logs;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What runs have left in a project's repository: logs, work and workspaces. It is thread-safe, and
 * worth keeping, since it looks for the repository only once. It reads the machine's disk, so it is
 * for the operator alone.
 */
public final class Project {
  private final Board board;
  private final Path folder;
  private final Map<String, String> environment;
  private @Nullable Repository repository;

  private Project(Board board, Path folder, Map<String, String> environment) {
    this.board = board;
    this.folder = folder;
    this.environment = environment;
  }

  /** The board's own project, with this process's variables. */
  public static Project of(Board board) {
    return of(board, board.projectFolder(), System.getenv());
  }

  /** The repository that holds this folder. The secrets among the variables are masked in diffs. */
  public static Project of(Board board, Path folder, Map<String, String> environment) {
    return new Project(board, folder, environment);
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
    return found
        .inquire(git -> CurrentWork.of(found, git, task))
        .map(
            work ->
                new TaskDiff(
                    work.stage(),
                    MaskedDiff.of(
                        board.queries().diff(taskId, work.commit()), SecretMask.in(environment))));
  }

  private synchronized Repository repository() throws IOException {
    if (repository == null) {
      repository = Repository.find(folder, environment);
    }
    return repository;
  }
}
