package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;

/** A2A's states. No board task is ever in one of the last two, but a list may ask for them. */
enum TaskState {
  SUBMITTED,
  WORKING,
  INPUT_REQUIRED,
  COMPLETED,
  FAILED,
  CANCELED,
  REJECTED,
  AUTH_REQUIRED;

  static TaskState of(Task task) {
    return of(task.status());
  }

  static TaskState of(Status status) {
    return switch (status) {
      case OPEN -> SUBMITTED;
      case CLAIMED, IN_REVIEW -> WORKING;
      case BLOCKED -> INPUT_REQUIRED;
      case SUBMITTED -> COMPLETED;
      case FAILED, EXPIRED -> FAILED;
      case CANCELLED -> CANCELED;
    };
  }

  boolean isTerminal() {
    return isOutcome() && this != INPUT_REQUIRED && this != AUTH_REQUIRED;
  }

  /** Whether there is nothing more to wait for: the task is over, or it is the caller's turn. */
  boolean isOutcome() {
    return this != SUBMITTED && this != WORKING;
  }

  String word(Version version) {
    return version == Version.V1_0 ? "TASK_STATE_" + name() : Wire.word(this).replace('_', '-');
  }
}
