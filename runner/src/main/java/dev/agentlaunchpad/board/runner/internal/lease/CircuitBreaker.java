package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Singleton;

/** What keeps a run from going on without end: on one task, on all of them, and in money. */
@Singleton
public final class CircuitBreaker {
  private static final int TASKS_IN_A_ROW = 5;
  private static final int RETURNS_FOR_COMMENTS = 4;

  private final Board board;
  private final RunSettings settings;
  private final Roster roster;
  private final Budget budget;
  private final TaskPicker picker;
  private final Notices notices;
  private final StateTracker tracker;

  /** Reviews without a verdict, by task. */
  private final Map<String, Integer> undecided = new ConcurrentHashMap<>();

  /** The hand-ins whose review is left to a person, by task. */
  private final Map<String, Instant> left = new ConcurrentHashMap<>();

  private final Set<String> setBack = new LinkedHashSet<>();
  private int submitted;

  private volatile boolean isHalted;

  @Inject
  CircuitBreaker(
      Board board,
      RunSettings settings,
      Roster roster,
      TaskPicker picker,
      Notices notices,
      StateTracker tracker) {
    this.tracker = tracker;
    this.board = board;
    this.settings = settings;
    this.roster = roster;
    this.budget = new Budget(settings);
    this.picker = picker;
    this.notices = notices;
  }

  public boolean allowAttempts() {
    return !isHalted && roster.canAttempt();
  }

  public boolean allowReviews() {
    return roster.canReview();
  }

  public boolean isHalted() {
    return isHalted;
  }

  /** No more attempts start. Those under way finish, and their work lands. */
  public synchronized void halt(String reason) {
    if (!isHalted) {
      isHalted = true;
      notices.say(Notice.Kind.STOPPING, "Starting no more attempts. " + reason);
    }
  }

  /** Gives the usage to record. Called before the lease ends, so that no claim comes between. */
  public synchronized Usage afterRun(HeldLease lease, AgentProgram agent, AgentRun run) {
    roster.afterRun(agent, run);
    Usage usage = budget.count(agent, run);
    tracker.spend(lease.agentId(), usage);
    String exhausted = budget.exhausted();
    String lacking = budget.lacking(usage);
    if (exhausted != null) {
      halt(exhausted);
    } else if (lacking != null && lease.gate() == null && run.isFinished()) {
      roster.retire(
          agent,
          "The %s of the attempt on %s is unknown, so the budget cannot be kept."
              .formatted(lacking, lease.task().id()));
    }
    if (roster.hasLostEveryWorker()) {
      halt(roster.retirements());
    }
    return usage;
  }

  public void afterAttempt(HeldLease lease, Notice.Kind outcome) {
    if (outcome != Notice.Kind.FAILED && outcome != Notice.Kind.SETTLED) {
      return;
    }
    Task task = board.status(lease.task().id());
    if (task.setbacks() > lease.task().setbacks()) {
      afterSetback(lease);
    } else if (task.isReady()
        && task.setbacks() + picker.noteIdleTurn(task.id()) >= settings.attempts()) {
      // A release costs nothing, so a program that always lets go would run for ever.
      hold(lease, task, "Its program keeps letting it go.");
    }
  }

  /** After a failure or a rejection. */
  public synchronized void afterSetback(HeldLease lease) {
    Task task = board.status(lease.task().id());
    int submittedNow = board.queries().summary().count(Status.SUBMITTED);
    if (submittedNow != submitted) {
      submitted = submittedNow;
      setBack.clear();
    }
    setBack.add(task.id());
    if (setBack.size() >= TASKS_IN_A_ROW) {
      halt(
          setBack.size()
              + " tasks had setbacks with nothing landed between ("
              + String.join(", ", setBack)
              + "). The last: "
              + TaskHistory.of(board, task.id()).lastSetback());
    }
    if (task.setbacks() >= settings.attempts()) {
      hold(lease, task, TaskHistory.outOfAttempts(board, task));
    }
  }

  /** After a review that ran to its end, and may have given no verdict. */
  public void afterReview(HeldLease lease) {
    Task task = board.status(lease.task().id());
    if (task.gate() == Gate.REVIEW
        && task.setbacks() + undecided.merge(task.id(), 1, Integer::sum) >= settings.attempts()) {
      undecided.remove(task.id());
      leaveToPerson(task);
      lease.say(
          Notice.Kind.WARNING,
          "The reviewer gives no verdict on " + task.id() + ", so it waits for a person.");
    }
  }

  public void leaveToPerson(Task task) {
    left.put(task.id(), requireNonNull(task.submission()).submittedAt());
  }

  public boolean leavesToPerson(Task task) {
    return task.gate() == Gate.REVIEW
        && requireNonNull(task.submission()).submittedAt().equals(left.get(task.id()));
  }

  /**
   * Going back for a comment costs nothing, so an agent that comments as another would never end.
   */
  public boolean keepsGettingComments(Task task) {
    return TaskHistory.of(board, task.id()).newestFirst().stream()
            .takeWhile(event -> event.type() != EventType.UNBLOCKED)
            .filter(event -> TaskHistory.UNSEEN_COMMENT.equals(event.text()))
            .count()
        >= RETURNS_FOR_COMMENTS;
  }

  private void hold(HeldLease lease, Task task, String reason) {
    try {
      if (task.status() == Status.OPEN) {
        board.worker(lease.agentId()).block(task.id(), reason);
        picker.forget(task.id());
        lease.say(
            Notice.Kind.BLOCKED, "Blocked " + task.id() + " until a person unblocks it. " + reason);
      }
    } catch (BoardException ignored) {
      // Another job was quicker to claim it, and blocks it in turn.
    }
  }
}
