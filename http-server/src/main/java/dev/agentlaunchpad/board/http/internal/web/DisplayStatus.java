package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Fields;
import java.util.Locale;
import java.util.Set;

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

  /** Those that the filter asks for, by their own names or the page's; none without one. */
  static Set<DisplayStatus> askedIn(Fields address) {
    String word = address.optionalString("status");
    if (word == null) {
      return Set.of();
    }
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "open" -> Set.of(READY, WAITING, STRANDED);
      case "done" -> Set.of(SUBMITTED);
      case "review" -> Set.of(IN_REVIEW);
      case "in_progress", "in-progress", "in progress" -> Set.of(CLAIMED);
      default -> Set.of(address.word("status", DisplayStatus.class));
    };
  }

  Status status() {
    return this == READY || this == WAITING || this == STRANDED
        ? Status.OPEN
        : Status.valueOf(name());
  }

  static DisplayStatus of(Task task, boolean isStranded, boolean waitsForPaths) {
    if (task.status() != Status.OPEN) {
      return valueOf(task.status().name());
    }
    if (task.isReady() && !waitsForPaths) {
      return READY;
    }
    return isStranded ? STRANDED : WAITING;
  }
}
