package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.attempt.SharedWork;
import dev.agentlaunchpad.board.runner.internal.attempt.SlotRecovery;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import dev.agentlaunchpad.board.runner.internal.run.OtherClones;
import dev.agentlaunchpad.board.runner.internal.run.Presence;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the merge queue going. One runner of a repository has the queue at a time, so that two do
 * not make each other's checks stale.
 */
@Singleton
public final class QueueThread {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration LOOK_EVERY = Duration.ofMillis(50);
  private static final Duration REPORT_ALIVE = Duration.ofMinutes(4);
  private static final Duration SYNC_EVERY = Duration.ofSeconds(15);
  private static final int TROUBLES_IN_A_ROW = 3;

  private final Board board;
  private final RunSettings settings;
  private final Repository repository;
  private final Target target;
  private final MergeQueue.Factory queues;
  private final CheckSlots slots;
  private final Destination destination;
  private final SharedWork shared;
  private final PullRequestWatcher pullRequests;
  private final OtherClones clones;
  private final Presence presence;
  private final WorkFinder finder;
  private final SlotRecovery recovery;
  private final CircuitBreaker breaker;
  private final StopSignal stop;
  private final Notices notices;
  private final StateTracker tracker;
  private final Semaphore news = new Semaphore(0);
  private @Nullable Thread thread;
  private @Nullable LockFile turn;
  private long wokenFor;
  private volatile int troubles;

  /** The board's last event when the queue last had nothing to do; -1 while it has. */
  private volatile long idleAt = -1;

  private volatile int backlog;
  private volatile boolean isTidy = true;

  @Inject
  QueueThread(
      Board board,
      RunSettings settings,
      Repository repository,
      Target target,
      MergeQueue.Factory queues,
      CheckSlots slots,
      Destination destination,
      SharedWork shared,
      PullRequestWatcher pullRequests,
      OtherClones clones,
      Presence presence,
      WorkFinder finder,
      SlotRecovery recovery,
      CircuitBreaker breaker,
      StopSignal stop,
      Notices notices,
      StateTracker tracker) {
    this.board = board;
    this.settings = settings;
    this.repository = repository;
    this.target = target;
    this.queues = queues;
    this.slots = slots;
    this.destination = destination;
    this.shared = shared;
    this.pullRequests = pullRequests;
    this.clones = clones;
    this.presence = presence;
    this.finder = finder;
    this.recovery = recovery;
    this.breaker = breaker;
    this.stop = stop;
    this.notices = notices;
    this.tracker = tracker;
  }

  public void start(Workspace workspace) {
    thread = new Thread(() -> work(workspace), "taskboard-queue");
    thread.start();
  }

  /** Has it look at the board now, unless it was woken for this event before. For one thread. */
  public void wakeFor(long sequence) {
    if (sequence != wokenFor) {
      wokenFor = sequence;
      news.release();
    }
  }

  /** Whether it has seen the board up to this event, and has nothing to do. */
  public boolean isIdleAt(long sequence) {
    return idleAt == sequence || troubles >= TROUBLES_IN_A_ROW;
  }

  /** Work that waits long grows stale, yet jobs should not stand still for one failed check. */
  public boolean isFull() {
    return backlog >= 3 * Math.max(presence.jobs(), settings.checks());
  }

  /** After a stop. Tells whether its workspace is in order. */
  public boolean join() throws InterruptedException {
    if (thread != null) {
      news.release();
      thread.join();
    }
    return isTidy;
  }

  private void work(Workspace workspace) {
    while (!stop.isRequested() && troubles < TROUBLES_IN_A_ROW) {
      try {
        try {
          if (!isTidy) {
            recovery.recover(workspace, "The queue was started again.");
            isTidy = true;
          }
          runQueue(workspace);
        } finally {
          slots.cancelAll();
          endTurn();
        }
      } catch (IOException | InterruptedException | RuntimeException e) {
        noteTrouble(e);
      }
    }
    try {
      if (!isTidy) {
        recovery.recover(workspace, "The queue has ended.");
        isTidy = true;
      }
      destination.finish(workspace);
      sync(workspace);
    } catch (IOException | InterruptedException | RuntimeException e) {
      notices.warnOnce("The next run will tidy up. " + e.getMessage());
    }
    stop.wake();
  }

  /** Nothing but the board and git outlives a trouble: the queue is made again from those. */
  private void runQueue(Workspace workspace) throws IOException, InterruptedException {
    Queue<CheckSlots.Ended> ended = new ConcurrentLinkedQueue<>();
    MergeQueue queue =
        queues.in(
            workspace,
            check -> {
              ended.add(check);
              news.release();
            });
    long tickedAt = System.nanoTime();
    long reportedAt = tickedAt;
    long syncedAt = tickedAt - SYNC_EVERY.toNanos();
    long seen = -1;
    while (!stop.isRequested()) {
      boolean hasStepped = false;
      // The board is looked at between steps too, or jobs would run ahead of a busy queue.
      long start = System.nanoTime();
      while (takeResults(ended, queue)
          && System.nanoTime() - start < LOOK_EVERY.toNanos()
          && queue.step()) {
        hasStepped = true;
      }
      long now = System.nanoTime();
      long sequence = board.queries().lastSequence();
      boolean isTick = now - tickedAt >= TICK.toNanos();
      if (sequence != seen || isTick || hasStepped) {
        seen = sequence;
        update(workspace, queue);
      }
      if (isTick) {
        tickedAt = now;
        if (queue.isBusy()) {
          queue.lookAtTarget();
        }
      }
      if (settings.opensPullRequests()) {
        pullRequests.look(workspace, sequence);
      }
      if (now - syncedAt >= SYNC_EVERY.toNanos() && !queue.hasActions()) {
        syncedAt = now;
        sync(workspace);
      }
      if (now - reportedAt >= REPORT_ALIVE.toNanos()) {
        reportedAt = now;
        queue.reportAlive();
      }
      tracker.queue(queue.state());
      long wasIdleAt = idleAt;
      idleAt = queue.isBusy() || queue.hasActions() ? -1 : seen;
      if (idleAt != wasIdleAt) {
        stop.wake();
      }
      if (!queue.hasActions() && news.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS)) {
        news.drainPermits();
      }
    }
  }

  private void sync(Workspace workspace) throws IOException {
    shared.sync(workspace.git(), workspace.agentId());
    if (settings.opensPullRequests()) {
      pullRequests.sync(workspace.git());
    }
  }

  /** False once the run is stopped, since a check may have failed for that. */
  private boolean takeResults(Queue<CheckSlots.Ended> ended, MergeQueue queue) throws IOException {
    for (CheckSlots.Ended check; (check = ended.poll()) != null && !stop.isRequested(); ) {
      if (check.trouble() != null) {
        throw new Git.Failure("a check could not run: " + check.trouble().getMessage());
      }
      queue.take(check);
    }
    return !stop.isRequested();
  }

  private void update(Workspace workspace, MergeQueue queue) throws IOException {
    List<Task> handIns = finder.handIns(workspace);
    int waiting = (int) handIns.stream().filter(task -> task.reason() == null).count();
    if (waiting < backlog) {
      troubles = 0;
    }
    boolean wasFull = isFull();
    backlog = waiting;
    if (wasFull && !isFull()) {
      stop.wake();
    }
    if (turn == null && !handIns.isEmpty()) {
      turn =
          LockFile.tryLock(
              repository.runnerFolder(), "land-" + Names.of(target.branch()) + ".lock");
    }
    queue.update(turn == null ? List.of() : ownShare(handIns));
    if (handIns.isEmpty()) {
      endTurn();
    }
  }

  /**
   * One clone has the queue. But work that a person has reviewed stays with the clone that has its
   * branch, where they may have added to it, and so does work that was not pushed.
   */
  private List<Task> ownShare(List<Task> handIns) {
    boolean hasQueue = !handIns.isEmpty() && clones.takeTurn();
    return handIns.stream()
        .filter(
            task -> {
              Submission work = requireNonNull(task.submission());
              return work.approvedBy() != null
                  ? clones.isOwn(work.agentId())
                      || (hasQueue && !clones.isLiveElsewhere(work.agentId()))
                  : hasQueue || shared.isWithheld(requireNonNull(work.commitHash()));
            })
        .toList();
  }

  private void noteTrouble(Exception e) {
    isTidy = false;
    idleAt = -1;
    if (e instanceof BoardException refusal && refusal.isRetryable()) {
      notices.warnOnce("Cannot reach the board; trying again. " + e.getMessage());
    } else if (e instanceof Remote.Refusal) {
      breaker.halt(String.valueOf(e.getMessage()));
      troubles = TROUBLES_IN_A_ROW;
    } else if (!(e instanceof HeldLease.Abandoned)) {
      int inARow = troubles + 1;
      if (inARow == TROUBLES_IN_A_ROW) {
        breaker.halt(
            "The queue could not go on: "
                + (e instanceof Git.Failure || e instanceof BoardException ? e.getMessage() : e));
      }
      troubles = inARow;
    }
    try {
      stop.comesWithin(TICK);
    } catch (InterruptedException interrupt) {
      stop.request();
    }
  }

  private void endTurn() throws IOException {
    if (turn != null) {
      turn.close();
      turn = null;
      clones.endTurn();
    }
  }
}
