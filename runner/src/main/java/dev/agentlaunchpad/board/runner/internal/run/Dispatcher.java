package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.attempt.Job;
import dev.agentlaunchpad.board.runner.internal.attempt.SlotRecovery;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Roster;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import dev.agentlaunchpad.board.runner.internal.queue.CheckSlots;
import dev.agentlaunchpad.board.runner.internal.queue.QueueThread;
import dev.agentlaunchpad.board.runner.internal.queue.Reviewer;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The main loop. It makes every claim and decides when the run is over; the roles do the work. */
public final class Dispatcher {
  private static final Duration TICK = Duration.ofMillis(500);

  private final Board board;
  private final RunSettings settings;
  private final Workspaces workspaces;
  private final Job.Factory jobs;
  private final QueueThread queue;
  private final CheckSlots checks;
  private final Reviewer.Factory reviewers;
  private final RoleThread.Factory newThreads;
  private final Startup startup;
  private final LiveRunners others;
  private final OtherClones clones;
  private final SlotRecovery recovery;
  private final Roster roster;
  private final StateTracker progress;
  private final WorkFinder finder;
  private final CircuitBreaker breaker;
  private final StopSignal stop;
  private final Notices notices;
  private final List<RoleThread> threads = new ArrayList<>();
  private long lastSequence;
  private long sweptAtNanos = System.nanoTime();

  /** A moment with nothing to do: the board's last event, and what is awaited, if anything. */
  private record IdleState(long sequence, @Nullable String awaited) {}

  @Inject
  Dispatcher(
      Board board,
      RunSettings settings,
      Workspaces workspaces,
      Job.Factory jobs,
      QueueThread queue,
      CheckSlots checks,
      Reviewer.Factory reviewers,
      RoleThread.Factory newThreads,
      Startup startup,
      LiveRunners others,
      OtherClones clones,
      SlotRecovery recovery,
      Roster roster,
      StateTracker progress,
      WorkFinder finder,
      CircuitBreaker breaker,
      StopSignal stop,
      Notices notices) {
    this.board = board;
    this.settings = settings;

    this.workspaces = workspaces;
    this.jobs = jobs;
    this.queue = queue;
    this.checks = checks;
    this.reviewers = reviewers;
    this.newThreads = newThreads;
    this.startup = startup;
    this.others = others;
    this.clones = clones;
    this.recovery = recovery;
    this.roster = roster;
    this.progress = progress;
    this.finder = finder;
    this.breaker = breaker;
    this.stop = stop;
    this.notices = notices;
  }

  /** Runs until nothing more can move or a stop is requested, and tells whether all is done. */
  public boolean run() throws IOException, InterruptedException {
    try (LockFile unusedLock = others.join();
        workspaces;
        checks;
        Subscription unused = board.queries().watch(stop::wake)) {
      workspaces.sweep(recovery);
      Workspace landing = workspaces.open("land", recovery);
      try {
        others.joinOtherClones(clones, landing.agentId());
        open(landing);
        dispatch();
      } finally {
        stop.request();
        workspaces.release(landing, queue.join());
        for (RoleThread thread : threads) {
          thread.end();
        }
        clones.leave();
      }
    } catch (HeldLease.Abandoned e) {
      return false;
    }
    return board.queries().summary().unfinished().isEmpty();
  }

  private void open(Workspace landing) throws IOException, InterruptedException {
    startup.run(landing, this::openRoles);
    queue.start(landing);
    for (RoleThread thread : threads) {
      Workspace workspace = thread.workspace();
      progress.begin(workspace.agentId(), RunState.Step.IDLE, null);
      notices.say(
          Notice.Kind.READY, workspace.agentId(), null, "Ready in " + workspace.folder() + ".");
    }
  }

  /** Gives the workspaces that are likely to be needed first. */
  private List<Workspace> openRoles() throws IOException, InterruptedException {
    if (settings.reviewer() != null) {
      threads.add(newThreads.at(reviewers.in(workspaces.open("review", recovery))));
    }
    List<Workspace> opened = new ArrayList<>();
    for (int job = 0; job < settings.jobs() && !stop.isRequested(); job++) {
      opened.add(workspaces.open("job", recovery));
      threads.add(newThreads.at(jobs.in(opened.get(job))));
    }
    return opened;
  }

  private void dispatch() throws IOException, InterruptedException {
    IdleState last = null;
    String said = null;
    while (!stop.isRequested()) {
      IdleState idle = round();
      if (idle == null) {
        said = null;
      } else if (!idle.equals(last)) {
        // Something may have come free between the claims and the look, so both are made twice.
        stop.wake();
      } else if (idle.awaited() == null) {
        explainEnd();
        return;
      } else if (!idle.awaited().equals(said)) {
        said = idle.awaited();
        notices.say(Notice.Kind.WAITING, said);
      }
      progress.waitFor(said);
      progress.pauseUntil(roster.pauses());
      last = idle;
      stop.awaitNews(TICK);
    }
  }

  /** Gives work to every idle role. Null unless all are idle even so. */
  private @Nullable IdleState round() throws IOException, InterruptedException {
    try {
      if (System.nanoTime() - sweptAtNanos >= TICK.toNanos()) {
        workspaces.sweep(recovery);
        sweptAtNanos = System.nanoTime();
      }
      clones.keepAlive();
      long sequence = board.queries().lastSequence();
      boolean isBusy = !queue.isIdleAt(sequence);
      if (sequence != lastSequence) {
        lastSequence = sequence;
        queue.wake();
      }
      for (RoleThread thread : threads) {
        isBusy |= thread.startIfIdle();
      }
      return isBusy ? null : new IdleState(sequence, awaited());
    } catch (BoardException e) {
      if (e.code() == ErrorCode.INVALID_INPUT
          || (e.code() == ErrorCode.STORAGE_ERROR && !e.isRetryable())) {
        throw e;
      }
      // The store may be away, and a lease may end between a look and the call that follows it.
      notices.warnOnce("Trying again. " + e.getMessage());
      return null;
    }
  }

  private void explainEnd() {
    for (Task task : board.queries().summary().unfinished()) {
      if (task.gate() != null && !finder.isOurs(task)) {
        notices.warnOnce(task.id() + " needs a run for its own target, " + task.target() + ".");
      }
    }
    if (!roster.retirements().isEmpty() && !board.queries().summary().unfinished().isEmpty()) {
      breaker.halt("No agent is left for the rest. " + roster.retirements());
    }
    List<String> ready = board.queries().readyOutlines(null).stream().map(Task::id).toList();
    if (!ready.isEmpty()) {
      breaker.halt(
          "What is ready is for another target, repository, assignee or capability, or its paths are held: "
              + Wire.clip(String.join(", ", ready), 200));
    }
  }

  /** Why an idle run goes on; null if it is over. */
  private @Nullable String awaited() throws IOException {
    if (breaker.isHalted()) {
      return null;
    }
    Summary summary = board.queries().summary();

    String awaited = finder.awaited(summary);
    return awaited == null && settings.stays() ? "Waiting for new tasks." : awaited;
  }
}
