package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Obstacles;
import java.util.List;

/** The phrases that describe a task wherever it is shown. */
public final class TaskText {
  private TaskText() {}

  public static Text id(String id) {
    return Text.of(Style.BOLD, id);
  }

  public static Text status(Status status) {
    return Text.of(style(status), Wire.word(status));
  }

  static Style style(Status status) {
    return switch (status) {
      case OPEN -> Style.PLAIN;
      case CLAIMED -> Style.CYAN;
      case IN_REVIEW -> Style.MAGENTA;
      case SUBMITTED -> Style.GREEN;
      case BLOCKED -> Style.YELLOW;
      case FAILED, EXPIRED -> Style.RED;
      case CANCELLED -> Style.DIM;
    };
  }

  /** Who holds it, handed it in or is meant to take it; empty for nobody. */
  static String agent(Task task) {
    Lease lease = task.lease();
    Submission submission = task.submission();
    if (lease != null) {
      return lease.agentId();
    }
    if (submission != null) {
      return submission.agentId();
    }
    return task.assignee() == null ? "" : "for " + task.assignee();
  }

  /** As {@link #note(Task)}, after what is in its way. */
  static String note(Task task, Obstacles obstacles) {
    String obstacle = obstacles.describe(task);
    if (obstacle == null) {
      return note(task);
    }
    return task.isReady() || obstacles.isStranded(task) ? obstacle : obstacle + ", " + note(task);
  }

  /** What its status leaves unsaid: the time left, what it waits for, the reason or the commit. */
  static String note(Task task) {
    Lease lease = task.lease();
    Submission submission = task.submission();
    if (lease != null) {
      return Words.duration(lease.remaining()) + " left";
    }
    if (submission != null) {
      String commit = submission.commitHash();
      return commit == null ? "" : commit.substring(0, 7);
    }
    if (task.status() != Status.OPEN) {
      return Wire.clip(requireNonNullElse(task.reason(), ""), 200);
    }
    if (!task.blockedBy().isEmpty()) {
      return "waits for " + Words.some(task.blockedBy());
    }
    return task.retryAt() == null ? "ready" : "retry at " + Wire.time(task.retryAt());
  }

  /** As in "Released parser; it is now open." */
  public static Text changed(String verb, Task task) {
    Text line = Text.of(verb + " ").add(id(task.id()));
    if (verb.equalsIgnoreCase(Wire.word(task.status()))) {
      return line.add(".");
    }
    String retry = task.retryAt() == null ? "" : ", to be retried at " + Wire.time(task.retryAt());
    return line.add("; it is now ").add(status(task.status())).add(retry + ".");
  }

  /** As {@link #changed(String, Task)}, with the tasks that became ready. */
  public static Text changed(String verb, Outcome outcome) {
    Text line = changed(verb, outcome.task());
    List<String> ready = outcome.madeReady();
    return ready.isEmpty() ? line : line.add(" Now ready: " + Words.some(ready) + ".");
  }

  /** As in "Claimed parser for agent-1: 30m left, until …". */
  public static Text leased(String verb, Lease lease) {
    return Text.of(verb + " ")
        .add(id(lease.taskId()))
        .add(" for " + lease.agentId() + ": " + timeLeft(lease) + ".");
  }

  static String timeLeft(Lease lease) {
    return Words.duration(lease.remaining()) + " left, until " + Wire.time(lease.expiresAt());
  }
}
