package dev.agentlaunchpad.board.impl.internal.rules;

import static dev.agentlaunchpad.board.Status.BLOCKED;
import static dev.agentlaunchpad.board.Status.CANCELLED;
import static dev.agentlaunchpad.board.Status.CLAIMED;
import static dev.agentlaunchpad.board.Status.EXPIRED;
import static dev.agentlaunchpad.board.Status.FAILED;
import static dev.agentlaunchpad.board.Status.IN_REVIEW;
import static dev.agentlaunchpad.board.Status.OPEN;
import static dev.agentlaunchpad.board.Status.SUBMITTED;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one table of transitions. Every change of status is a {@link #step} through it. */
public final class Lifecycle {
  private static final List<Row> TABLE = new ArrayList<>();

  /** What a kanban move can stand for. */
  private static final Set<Action> MOVES =
      EnumSet.of(Action.CLAIM, Action.RELEASE, Action.SUBMIT, Action.APPROVE, Action.REJECT);

  static {
    allow(Action.CLAIM, When.ALWAYS, CLAIMED, OPEN);
    allow(Action.RENEW, When.ALWAYS, CLAIMED, CLAIMED);
    allow(Action.RELEASE, When.ALWAYS, OPEN, CLAIMED);
    allow(Action.SUBMIT, When.NO_GATE, SUBMITTED, CLAIMED);
    allow(Action.SUBMIT, When.GATES, IN_REVIEW, CLAIMED);
    allow(Action.APPROVE, When.ALWAYS, SUBMITTED, IN_REVIEW);
    allow(Action.REJECT, When.ALWAYS, OPEN, IN_REVIEW);
    allow(Action.FAIL, When.ATTEMPTS_LEFT, OPEN, CLAIMED);
    allow(Action.FAIL, When.LAST_ATTEMPT, FAILED, CLAIMED);
    allow(Action.EXPIRE, When.HOLD, EXPIRED, CLAIMED);
    allow(Action.EXPIRE, When.ATTEMPTS_LEFT, OPEN, CLAIMED);
    allow(Action.EXPIRE, When.LAST_ATTEMPT, FAILED, CLAIMED);
    allow(Action.BLOCK, When.ALWAYS, BLOCKED, OPEN, CLAIMED);
    allow(Action.BLOCK, When.PLANNER, BLOCKED, IN_REVIEW);
    allow(Action.UNBLOCK, When.ALWAYS, OPEN, BLOCKED);
    allow(Action.UNBLOCK, When.AT_GATE, IN_REVIEW, BLOCKED);
    allow(Action.RECOVER, When.NO_GATE, SUBMITTED, FAILED, EXPIRED);
    allow(Action.RECOVER, When.GATES, IN_REVIEW, FAILED, EXPIRED);
    for (Status to : List.of(OPEN, BLOCKED, CANCELLED)) {
      allow(Action.RECOVER, When.ALWAYS, to, FAILED, EXPIRED);
      allow(Action.RECOVER, When.BOUND, to, CLAIMED);
    }
    allow(
        Action.CANCEL, When.ALWAYS, CANCELLED, OPEN, CLAIMED, IN_REVIEW, BLOCKED, FAILED, EXPIRED);
    allow(Action.REVOKE, When.ALWAYS, OPEN, CLAIMED);
    allow(Action.CLOSE, When.HEADING, SUBMITTED, OPEN);
  }

  private Lifecycle() {}

  public static List<Transition> table() {
    return List.copyOf(TABLE);
  }

  /** The rows that apply to this task as it stands. */
  public static List<Transition> from(TaskRecord task) {
    return TABLE.stream().filter(row -> row.appliesTo(task)).<Transition>map(row -> row).toList();
  }

  /** Where an action with one outcome leads this task. */
  public static Status target(TaskRecord task, Action action) {
    for (Row row : TABLE) {
      if (row.step() == action && row.appliesTo(task)) {
        return row.to();
      }
    }
    throw refusal(task, action);
  }

  /** The task in its new state, if the table leads there. */
  public static TaskRecord step(TaskRecord task, Action action, State next, Instant now) {
    for (Row row : TABLE) {
      if (row.step() == action && row.to() == next.status() && row.appliesTo(task)) {
        return task.withState(next, now);
      }
    }
    throw refusal(task, action);
  }

  /** The action that a move to this column stands for. */
  public static Action move(TaskRecord task, Column to) {
    StringJoiner reachable = new StringJoiner(" or ", "it can move to ", "");
    reachable.setEmptyValue(advice(task));
    for (Row row : TABLE) {
      if (MOVES.contains(row.step()) && row.appliesTo(task)) {
        if (row.to().column() == to) {
          return row.step();
        }
        reachable.add(Wire.word(row.to().column()));
      }
    }
    throw new BoardException(
        ErrorCode.ILLEGAL_TRANSITION,
        "%s, in the column %s, and cannot move to %s; %s."
            .formatted(
                Refusals.describe(task),
                Wire.word(task.status().column()),
                Wire.word(to),
                reachable));
  }

  /** What can be done with a task in this status, in words. */
  static String advice(TaskRecord task) {
    Set<String> actions = new LinkedHashSet<>();
    for (Row row : TABLE) {
      if (row.step() != Action.EXPIRE && row.step() != Action.CLOSE && row.appliesTo(task)) {
        actions.add(row.action());
      }
    }
    return actions.isEmpty()
        ? "that is final"
        : "the steps from there are " + String.join(", ", actions);
  }

  private static BoardException refusal(TaskRecord task, Action action) {
    if (task.status() == SUBMITTED) {
      return Refusals.alreadySubmitted(task);
    }
    return new BoardException(
        ErrorCode.ILLEGAL_TRANSITION,
        "%s, so %s does not apply; %s."
            .formatted(Refusals.describe(task), Wire.word(action), advice(task)));
  }

  private static void allow(Action action, When when, Status to, Status... from) {
    for (Status status : from) {
      TABLE.add(new Row(action, status, to, when));
    }
  }

  private record Row(Action step, @Override Status from, @Override Status to, When when)
      implements Transition {
    @Override
    public String action() {
      return Wire.word(step);
    }

    @Override
    public @Nullable String condition() {
      return when.words;
    }

    boolean appliesTo(TaskRecord task) {
      boolean overruledByHold = step == Action.EXPIRE && when != When.HOLD && When.HOLD.holds(task);
      return from == task.status() && when.holds(task) && !overruledByHold;
    }
  }

  private enum When {
    ALWAYS(null),
    GATES("the task has review: true or another gate"),
    NO_GATE("the task needs no review, and no other gate applies"),
    HEADING("the task is a mere heading, and its children are finished"),
    ATTEMPTS_LEFT("attempts are left"),
    LAST_ATTEMPT("it was the last of max_attempts"),
    HOLD("the task has on_expiry: hold"),
    PLANNER("a planner does it"),
    AT_GATE("it was blocked at a gate, has not changed since, and there is no note"),
    BOUND("the lease is bound to a process");

    private final @Nullable String words;

    When(@Nullable String words) {
      this.words = words;
    }

    boolean holds(TaskRecord task) {
      Integer cap = task.spec().maxAttempts();
      return switch (this) {
        case ALWAYS, PLANNER -> true;
        case AT_GATE ->
            task.state() instanceof State.Blocked hold && hold.cause() == BlockCause.AT_GATE;
        case GATES -> !task.gates().isEmpty();
        case NO_GATE ->
            task.gates().isEmpty()
                || (HandInRules.needsNoCommit(task) && !task.gates().contains(Gate.REVIEW));
        case HEADING -> Headings.isFinished(task);
        case ATTEMPTS_LEFT -> cap == null || task.attempts() + 1 < cap;
        case LAST_ATTEMPT -> !ATTEMPTS_LEFT.holds(task);
        case HOLD -> task.spec().onExpiry() == OnExpiry.HOLD;
        case BOUND -> task.state() instanceof State.Claimed lease && lease.binding() != null;
      };
    }
  }
}
