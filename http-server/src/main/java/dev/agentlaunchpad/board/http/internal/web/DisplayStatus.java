package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;

/** A task's status as the page shows it, which tells three kinds of open task apart. */
enum DisplayStatus {
  READY,
  WAITING,
  STRANDED,
  CLAIMED,
  IN_REVIEW,
  BLOCKED,
  FAILED,
  EXPIRED,
  SUBMITTED,
  CANCELLED;

  Status status() {
    return this == READY || this == WAITING || this == STRANDED
        ? Status.OPEN
        : Status.valueOf(name());
  }

  static DisplayStatus of(Task task, boolean isStranded) {
    if (task.status() != Status.OPEN) {
      return valueOf(task.status().name());
    }
    if (task.isReady()) {
      return READY;
    }
    return isStranded ? STRANDED : WAITING;
  }
}
