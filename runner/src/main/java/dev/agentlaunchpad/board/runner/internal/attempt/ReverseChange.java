package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The change with which a revert starts. */
final class ReverseChange {
  private ReverseChange() {}

  /**
   * Null unless the task reverts a landing that this repository has. Other work may be several
   * commits, of which the board knows only the last.
   */
  static @Nullable Change of(Git git, Board board, Task revert) throws IOException {
    String id = revert.spec().reverts();
    Task task = id == null ? null : board.status(id);
    Submission work = task == null ? null : task.submission();
    Commit landed =
        work == null || work.landedCommit() == null ? null : Commit.find(git, work.landedCommit());
    if (task == null || landed == null) {
      return null;
    }
    Commit first = task.pullRequest() == null ? landed : firstCommit(git, task, landed);
    Commit before = Commit.find(git, first.id() + "^");
    return before == null ? null : Change.of(landed, before.tree());
  }

  /** A forge that merges by rebasing lands each commit of the pull request. The first is ours. */
  private static Commit firstCommit(Git git, Task task, Commit landed) throws IOException {
    String trailer = CommitMessage.task(task.id());
    String since = "--since=@" + task.createdAt().getEpochSecond();
    Commit first = landed;
    for (Commit commit : Commit.log(git, "-100", "--first-parent", since, landed.id(), "--")) {
      if (commit.message().lines().anyMatch(trailer::equals)) {
        first = commit;
      } else if (commit.trailer("Task") != null) {
        break;
      }
    }
    return first;
  }
}
