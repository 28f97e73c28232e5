package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * The main loop. It makes every claim and decides when the run is over; the stations do the work.
 */
public final class Dispatcher {
  private static final Duration TICK = Duration.ofMillis(500);

  private final Board board;
  private final RunSettings settings;
  private final Target target;
  private final Workspaces workspaces;
  private final Job.Factory jobs;
  private final Lander.Factory landers;
  private final Reviewer.Factory reviewers;
  private final Shift.Factory newShifts;
  private final ProjectCheck check;
  private final Queues queues;
  private final Brakes brakes;
  private final StopSignal stop;
  private final Notices notices;
  private final List<Shift> shifts = new ArrayList<>();
  private long sweptAtNanos = System.nanoTime();

  /** A moment with nothing to do: the board's last event, and what is awaited, if anything. */
  private record Lull(long sequence, @Nullable String awaited) {}

  @Inject
  Dispatcher(
      Board board,
      RunSettings settings,
      Target target,
      Workspaces workspaces,
      Job.Factory jobs,
      Lander.Factory landers,
      Reviewer.Factory reviewers,
      Shift.Factory newShifts,
      ProjectCheck check,
      Queues queues,
      Brakes brakes,
      StopSignal stop,
      Notices notices) {
    this.board = board;
    this.settings = settings;
    this.target = target;
    this.workspaces = workspaces;
    this.jobs = jobs;
    this.landers = landers;
    this.reviewers = reviewers;
    this.newShifts = newShifts;
    this.check = check;
    this.queues = queues;
    this.brakes = brakes;
    this.stop = stop;
    this.notices = notices;
  }

  /** Runs until nothing more can move or a stop is requested, and tells whether all is done. */
  public boolean run() throws IOException, InterruptedException {
    try (Subscription unused = board.queries().watch(stop::wake)) {
      open();
      dispatch();
    } catch (HeldLease.Abandoned e) {
      return false;
    } finally {
      stop.request();
      for (Shift shift : shifts) {
        shift.end();
      }
    }
    return board.queries().summary().unfinished().isEmpty();
  }

  private void open() throws IOException, InterruptedException {
    workspaces.sweep();
    Workspace landing = add(landers.in(workspaces.open("land")));
    if (settings.setup() != null || settings.check() != null) {
      notices.say(
          Notice.Kind.CHECKING,
          landing.agentId(),
          null,
          "Checking " + target.branch() + " before any claim.");
      String failure = check.ofTarget(landing);
      if (failure != null && !settings.allowsFailingTarget()) {
        throw Checks.invalid(
            target.branch()
                + " fails before any work, so nothing could land. Mend it, or give Builder.allowFailingTarget. It runs at the top of a worktree, which has only what is committed; Builder.setup can make the rest. "
                + failure);
      }
      if (failure != null) {
        notices.warnOnce(target.branch() + " fails before any work. " + Notices.gist(failure));
      }
    }
    if (settings.reviewer() != null) {
      add(reviewers.in(workspaces.open("review")));
    }
    for (int job = 0; job < settings.jobs() && !stop.isRequested(); job++) {
      add(jobs.in(workspaces.open("job"))).worktree().keepStrays();
    }
    for (Shift shift : shifts) {
      Workspace workspace = shift.workspace();
      notices.say(
          Notice.Kind.READY,
          workspace.agentId(),
          null,
          "Ready in " + workspace.worktree().folder() + ".");
    }
  }

  private Workspace add(Station station) {
    shifts.add(newShifts.at(station));
    return station.workspace();
  }

  private void dispatch() throws IOException, InterruptedException {
    Lull last = null;
    String said = null;
    while (!stop.isRequested()) {
      Lull lull = round();
      if (lull == null) {
        said = null;
      } else if (!lull.equals(last)) {
        // Something may have come free between the claims and the look, so both are made twice.
        stop.wake();
      } else if (lull.awaited() == null) {
        explainEnd();
        return;
      } else if (!lull.awaited().equals(said) && !brakes.isPaused()) {
        said = lull.awaited();
        notices.say(Notice.Kind.WAITING, said);
      }
      last = lull;
      stop.awaitNews(TICK);
    }
  }

  /** Gives work to every idle station. Null unless all are idle even so. */
  private @Nullable Lull round() throws IOException, InterruptedException {
    try {
      if (System.nanoTime() - sweptAtNanos >= TICK.toNanos()) {
        workspaces.sweep();
        sweptAtNanos = System.nanoTime();
      }
      long sequence = board.queries().lastSequence();
      boolean isBusy = false;
      for (Shift shift : shifts) {
        isBusy |= shift.startIfIdle();
      }
      return isBusy ? null : new Lull(sequence, awaited());
    } catch (BoardException e) {
      if (e.code() == ErrorCode.INVALID_INPUT) {
        throw e;
      }
      // The store may be away, and a lease may end between a look and the call that follows it.
      notices.warnOnce("Trying again. " + e.getMessage());
      return null;
    }
  }

  private void explainEnd() {
    for (Task task : board.queries().summary().unfinished()) {
      if (task.gate() != null && !queues.isOurs(task)) {
        notices.warnOnce(task.id() + " needs a run for its own target, " + task.target() + ".");
      }
    }
    List<String> ready = board.queries().readyOutlines(null).stream().map(Task::id).toList();
    if (!ready.isEmpty()) {
      brakes.halt(
          "What is ready is for another target, repository, assignee or capability, or its paths are held: "
              + Wire.clip(String.join(", ", ready), 200));
    }
  }

  /** Why an idle run goes on; null if it is over. */
  private @Nullable String awaited() {
    if (brakes.isHalted()) {
      return null;
    }
    Summary summary = board.queries().summary();
    if (brakes.isPaused() && !summary.unfinished().isEmpty()) {
      return "Waiting for the pause to end.";
    }
    String awaited = queues.awaited(summary);
    return awaited == null && settings.stays() ? "Waiting for new tasks." : awaited;
  }
}
