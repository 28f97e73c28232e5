package dev.agentlaunchpad.board.impl.internal.rules;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How attempts are lost: by failing, or by letting the lease run out. */
public final class Attempts {
  private Attempts() {}

  /** The task as of now: itself, or what its lease running out has made of it. */
  public static TaskRecord afterExpiry(TaskRecord task, Instant now) {
    State.Claimed lease = task.lease();
    if (lease == null || lease.isLive(now) || task.isHidden()) {
      return task;
    }
    if (lease.gate() != null) {
      return Gates.withLease(task, null, lease.expiresAt());
    }
    return lose(task, Action.EXPIRE, lease.agentId(), expiryReason(lease), lease.expiresAt());
  }

  public static String expiryReason(State.Claimed lease) {
    return "The lease ran out at " + Wire.time(lease.expiresAt()) + ".";
  }

  /** A reason without the time, if it is that of an expiry. Digests depend on this wording. */
  public static String withoutTime(String reason) {
    return reason.replaceFirst("^(The lease ran out) at [-0-9:.TZ]+$", "$1");
  }

  public static TaskRecord lose(
      TaskRecord task, Action action, String holder, String reason, Instant at) {
    int attempts = task.attempts() + 1;
    Status target = Lifecycle.target(task, action);
    State next =
        target == Status.OPEN
            ? new State.Open(retryAt(task.spec().retryDelay(), attempts, at))
            : new State.Lost(target, holder, reason);
    return Lifecycle.step(task, action, next, at).withAttempts(attempts, task.setbacks() + 1);
  }

  /** Work that was sent back, which costs no attempt. */
  public static TaskRecord sentBack(TaskRecord task) {
    return task.withAttempts(task.attempts(), task.setbacks() + 1);
  }

  /** A task that a planner has looked after, so that its setbacks so far call for nobody. */
  public static TaskRecord attendedTo(TaskRecord task) {
    return task.withAttempts(task.attempts(), 0);
  }

  private static @Nullable Instant retryAt(@Nullable Duration first, int attempts, Instant at) {
    if (first == null) {
      return null;
    }
    double millis = Math.scalb((double) first.toMillis(), attempts - 1);
    return at.plusMillis(Math.min((long) millis, Checks.LONGEST.toMillis()));
  }
}
