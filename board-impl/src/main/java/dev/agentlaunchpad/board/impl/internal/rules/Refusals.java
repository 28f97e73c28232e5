package dev.agentlaunchpad.board.impl.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;

/** Messages that several rules share. */
public final class Refusals {
  private static final int NAMES_SHOWN = 10;

  private Refusals() {}

  public static BoardException notFound(String taskId) {
    return new BoardException(
        ErrorCode.TASK_NOT_FOUND,
        "There is no task \"" + taskId + "\". List the tasks to see the ids.");
  }

  /** The first few names, quoted, and how many more there are. */
  public static String some(List<String> names) {
    int shown = Math.min(names.size(), NAMES_SHOWN);
    String rest = shown < names.size() ? " and " + (names.size() - shown) + " more" : "";
    return '"' + String.join("\", \"", names.subList(0, shown)) + '"' + rest;
  }

  public static String name(TaskRecord task) {
    return "Task \"" + task.id() + "\"";
  }

  static String describe(TaskRecord task) {
    return name(task) + " is " + Wire.word(task.status());
  }

  static BoardException alreadySubmitted(TaskRecord task) {
    return new BoardException(
            ErrorCode.ALREADY_SUBMITTED,
            name(task)
                + " was submitted by \""
                + requireNonNull(task.work()).agentId()
                + "\", and that is final.")
        .withAdvice("Pick another task.");
  }

  public static BoardException alreadyClaimed(TaskRecord task, State.Claimed lease, String caller) {
    return new BoardException(
            ErrorCode.ALREADY_CLAIMED,
            "%s is held by %s until %s."
                .formatted(name(task), holder(lease, caller), Wire.time(lease.expiresAt())))
        .withAdvice("Pick another task, or wait for the lease to run out.");
  }

  public static BoardException leaseLimit(String agentId, TaskRecord held) {
    Gate gate = held.gate();
    return new BoardException(
        ErrorCode.LEASE_LIMIT,
        "Agent \""
            + agentId
            + "\" already holds "
            + (gate == null
                ? "\"" + held.id() + "\". Submit that task"
                : "the gate "
                    + Wire.word(gate)
                    + " of \""
                    + held.id()
                    + "\". Judge or release that")
            + " before claiming another.");
  }

  static String holder(State.Claimed lease, String caller) {
    return (lease.agentId().equals(caller) ? "another process acting as \"" : "\"")
        + lease.agentId()
        + "\"";
  }
}
