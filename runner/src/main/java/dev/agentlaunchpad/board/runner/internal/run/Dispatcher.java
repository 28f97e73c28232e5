package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.lease.CircuitBreaker;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Roster;
import dev.agentlaunchpad.board.runner.internal.lease.WorkFinder;
import dev.agentlaunchpad.board.runner.internal.order.Scope;
import dev.agentlaunchpad.board.runner.internal.queue.CheckSlots;
import dev.agentlaunchpad.board.runner.internal.queue.QueueThread;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The main loop. It makes every claim and decides when the run is over; the roles do the work. */
public final class Dispatcher {
  private static final Duration TICK = Duration.ofMillis(500);

  private final Board board;
  private final RunSettings settings;
  private final Workspaces workspaces;
  private final Roles roles;
  private final QueueThread queue;
  private final CheckSlots checks;
  private final Startup startup;
  private final Presence presence;
  private final Notifier notifier;
  private final OtherClones clones;
  private final Roster roster;
  private final StateTracker tracker;
  private final Scope scope;
  private final WorkFinder finder;
  private final CircuitBreaker breaker;
  private final StopSignal stop;
  private final Notices notices;

  /** A moment with nothing to do: the board's last event, and what is awaited, if anything. */
  private record IdleState(long sequence, @Nullable String awaited) {}

  @Inject
  Dispatcher(
      Board board,
      RunSettings settings,
      Workspaces workspaces,
      Roles roles,
      QueueThread queue,
      CheckSlots checks,
      Startup startup,
      Presence presence,
      Notifier notifier,
      OtherClones clones,
      Roster roster,
      StateTracker tracker,
      Scope scope,
      WorkFinder finder,
      CircuitBreaker breaker,
      StopSignal stop,
      Notices notices) {
    this.board = board;
    this.settings = settings;
    this.workspaces = workspaces;
    this.roles = roles;
    this.queue = queue;
    this.checks = checks;
    this.startup = startup;
    this.presence = presence;
    this.notifier = notifier;
    this.clones = clones;
    this.roster = roster;
    this.tracker = tracker;
    this.scope = scope;
    this.finder = finder;
    this.breaker = breaker;
    this.stop = stop;
    this.notices = notices;
  }

  /** Runs until nothing more can move or a stop is requested, and tells whether all is done. */
  public boolean run() throws IOException, InterruptedException {
    scope.check();
    String end = "The run was stopped.";
    try (workspaces;
        checks;
        Subscription unused = board.queries().watch(stop::wake)) {
      runAt(workspaces.open("land"));
      int left = unfinished().size();
      end =
          left == 0
              ? "The run has ended, and every task is done."
              : "The run has ended with " + left + (left == 1 ? " task" : " tasks") + " not done.";
      return left == 0;
    } catch (HeldLease.Abandoned e) {
      return false;
    } catch (IOException | RuntimeException e) {
      end = "The run has ended with an error: " + Notices.gist(String.valueOf(e.getMessage()));
      throw e;
    } finally {
      notifier.end(end);
    }
  }

  private void runAt(Workspace landing) throws IOException, InterruptedException {
    try {
      startup.join(landing);
      workspaces.sweep();
      notifier.start();
      startup.run(landing, roles::open);
      queue.start(landing);
      dispatch();
    } finally {
      stop.request();
      boolean isTidy = queue.join();
      // The entry goes before the slot, since the next run in that slot takes its place.
      try (Closeable unusedSlot = () -> workspaces.release(landing, isTidy);
          Closeable unusedEntry = presence::leave) {
        clones.leave();
        roles.end();
      }
    }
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
      tracker.waitFor(said);
      tracker.pauseUntil(roster.pauses());
      last = idle;
      stop.awaitNews(TICK);
    }
  }

  /** Gives work to every idle role. Null unless all are idle even so. */
  private @Nullable IdleState round() throws IOException, InterruptedException {
    try {
      workspaces.sweep();
      long sequence = board.queries().lastSequence();
      boolean isBusy = !queue.isIdleAt(sequence);
      queue.wakeFor(sequence);
      isBusy |= roles.startIdle();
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

  private List<Task> unfinished() {
    return scope.unfinished(board.queries().summary());
  }

  private void explainEnd() {
    List<Task> unfinished = unfinished();
    for (Task task : unfinished) {
      if (task.gate() != null && !finder.isOurs(task)) {
        notices.warnOnce(task.id() + " needs a run for its own target, " + task.target() + ".");
      }
    }
    if (!roster.retirements().isEmpty() && !unfinished.isEmpty()) {
      breaker.halt("No agent is left for the rest. " + roster.retirements());
    }
    List<String> ready = unfinished.stream().filter(Task::isReady).map(Task::id).toList();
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
    String awaited = finder.awaited(board.queries().summary());
    return awaited == null && settings.stays() ? "Waiting for new tasks." : awaited;
  }
}
