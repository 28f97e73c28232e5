package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Obstacles;
import dev.agentlaunchpad.board.operations.TaskIds;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  /** Who holds the task, handed it in or is meant to take it; empty for nobody. */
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
    return joined(
        obstacle, task.isReady() || obstacles.isStranded(task) ? stage(task) : note(task));
  }

  /**
   * What the task's status leaves unsaid: its gate, lease, commit or reason, or what it waits for.
   */
  static String note(Task task) {
    return joined(stage(task), detail(task));
  }

  /** The gate that the task is at, and how far its children are; empty without either. */
  static String stage(Task task) {
    return joined(atGate(task), task.status().isFinal() ? "" : progress(task));
  }

  /** As in "2 of 5 subtasks done"; empty for a task without children. */
  public static String progress(Task task) {
    Task.Children children = task.children();
    if (children.total() == 0) {
      return "";
    }
    String done =
        children.submitted()
            + " of "
            + Words.count(children.total() - children.cancelled(), "subtask")
            + " done";
    return children.cancelled() == 0 ? done : done + ", " + children.cancelled() + " cancelled";
  }

  private static String atGate(Task task) {
    Gate gate = task.gate();
    return gate == null ? "" : "at " + Wire.word(gate);
  }

  private static String detail(Task task) {
    Lease lease = task.lease();
    Submission submission = task.submission();
    if (lease != null) {
      return Words.duration(lease.remaining()) + " left, held " + timeHeld(lease);
    }
    if (submission != null && task.reason() == null) {
      String commit =
          submission.landedCommit() != null ? submission.landedCommit() : submission.commitHash();
      return commit == null
          ? ""
          : joined(commit.substring(0, 7), requireNonNullElse(task.pullRequest(), ""));
    }
    if (task.status() != Status.OPEN) {
      return reason(task);
    }
    List<String> awaited = BoardReads.blockers(task);
    if (!awaited.isEmpty()) {
      return "waits for " + Words.some(awaited);
    }
    if (task.retryAt() != null) {
      return "retry at " + Wire.time(task.retryAt());
    }
    return task.isReady() ? "ready" : "";
  }

  static String reason(Task task) {
    return Wire.clip(requireNonNullElse(task.reason(), ""), 200);
  }

  /** The phrases that are not empty, with commas. */
  static String joined(String... phrases) {
    return Stream.of(phrases).filter(phrase -> !phrase.isEmpty()).collect(Collectors.joining(", "));
  }

  /** As in "Released parser; it is now open." */
  public static Text changed(String verb, Task task) {
    Text line = Text.of(verb + " ").add(id(task.id()));
    if (verb.equalsIgnoreCase(Wire.word(task.status()))) {
      return line.add(".");
    }
    String retry = task.retryAt() == null ? "" : ", to be retried at " + Wire.time(task.retryAt());
    // A plain review has only the one gate, and the status says that.
    String gate =
        task.gate() == null || task.gates().equals(List.of(Gate.REVIEW)) ? "" : ", " + atGate(task);
    return line.add("; it is now ").add(status(task.status())).add(gate + retry + ".");
  }

  public static Text changed(String verb, TaskIds.Changed done) {
    return done.isBatch() ? changed(verb, done.tasks()) : changed(verb, done.tasks().get(0));
  }

  /** As in "Cancelled 2 tasks: T1, T2." */
  public static Text changed(String verb, List<Task> tasks) {
    List<String> ids = tasks.stream().map(Task::id).toList();
    return Text.of(verb + " " + Words.count(ids.size(), "task") + ": " + Words.some(ids) + ".");
  }

  /** As {@link #changed(String, Task)}, with the tasks that became ready. */
  public static Text changed(String verb, Outcome outcome) {
    Text line = changed(verb, outcome.task());
    List<String> ready = outcome.madeReady();
    return ready.isEmpty() ? line : line.add(" Now ready: " + Words.some(ready) + ".");
  }

  /** As in "Claimed parser for agent-1: 30m left, until …". */
  public static Text leased(String verb, Lease lease) {
    Gate gate = lease.gate();
    return Text.of(verb + (gate == null ? " " : " the gate " + Wire.word(gate) + " of "))
        .add(id(lease.taskId()))
        .add(" for " + lease.agentId() + ": " + timeLeft(lease) + ".");
  }

  static String timeLeft(Lease lease) {
    return Words.duration(lease.remaining()) + " left, until " + Wire.time(lease.expiresAt());
  }

  static String timeHeld(Lease lease) {
    return Words.duration(
        Duration.between(lease.claimedAt(), lease.expiresAt()).minus(lease.remaining()));
  }
}
