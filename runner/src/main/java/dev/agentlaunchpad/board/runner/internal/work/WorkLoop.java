package dev.agentlaunchpad.board.runner.internal.work;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.lease.Pause;
import dev.agentlaunchpad.board.runner.internal.lease.TaskPicker;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Claims or waits, and runs the program, until it is stopped or the board is drained. */
public final class WorkLoop {
  private static final Duration FIRST_DELAY = Duration.ofMillis(250);
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(30);
  private static final Duration AFTER_STORAGE_ERROR = Duration.ofSeconds(1);

  private final Board board;
  private final WorkSettings settings;
  private final TaskPicker picker;
  private final WorkTurn turn;
  private final Pause pause;
  private final StopSignal stop;
  private final Notices notices;

  /** The tasks that this worker has tried, and not moved on. */
  private final Set<String> tried = new HashSet<>();

  private Duration delay = FIRST_DELAY;
  private boolean hasJustFailed;

  @Inject
  WorkLoop(
      Board board,
      WorkSettings settings,
      TaskPicker picker,
      WorkTurn turn,
      Pause pause,
      StopSignal stop,
      Notices notices) {
    this.board = board;
    this.settings = settings;
    this.picker = picker;
    this.turn = turn;
    this.pause = pause;
    this.stop = stop;
    this.notices = notices;
  }

  public void run() throws IOException, InterruptedException {
    try (Slot slot = takeSlot()) {
      slot.stopLeftovers();
      for (boolean goesOn = true; goesOn && !stop.comesWithin(pause.left()); ) {
        try {
          goesOn = step(slot);
        } catch (BoardException e) {
          if (!e.isRetryable()) {
            throw e;
          }
          notices.warnOnce("Cannot reach the board; trying again. " + e.getMessage());
          stop.comesWithin(AFTER_STORAGE_ERROR);
        }
      }
    }
  }

  /** False when it is time to end. */
  private boolean step(Slot slot) throws IOException, InterruptedException {
    if (hasJustFailed && isOnlyTriedLeft()) {
      // A task without a cap on attempts would otherwise fail as fast as it can be started.
      if (stop.comesWithin(delay)) {
        return false;
      }
      delay = Collections.min(List.of(delay.multipliedBy(2), LONGEST_DELAY));
    }
    hasJustFailed = false;
    NextClaim claim =
        picker.claim(board.worker(settings.agentId()), settings.options(), task -> true);
    if (claim.task() == null) {
      claim = awaitClaim();
    }
    if (claim == null) {
      return false;
    }
    Task task = claim.task();
    if (task == null) {
      say(Notice.Kind.STOPPING, "Drained. " + claim.message());
      return false;
    }
    note(task, turn.take(slot, claim));
    return true;
  }

  /** Null if the stop came first. */
  private @Nullable NextClaim awaitClaim() throws InterruptedException {
    CompletableFuture<NextClaim> pending =
        board.worker(settings.agentId()).awaitNext(settings.options().only(null).build(), null);
    if (!pending.isDone()) {
      say(Notice.Kind.WAITING, "Waiting for work.");
      var unused = pending.whenComplete((claim, failure) -> stop.wake());
    }
    while (!pending.isDone() && !stop.isRequested()) {
      stop.awaitNews(LONGEST_DELAY);
    }
    try {
      return !pending.isDone() && pending.cancel(false) ? null : pending.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof BoardException refusal ? refusal : new IllegalStateException(e);
    }
  }

  private void say(Notice.Kind kind, String message) {
    notices.say(kind, settings.agentId(), null, message);
  }

  private boolean isOnlyTriedLeft() {
    return !hasNext(task -> !tried.contains(task.id())) && hasNext(task -> true);
  }

  private boolean hasNext(Predicate<Task> wanted) {
    return board
        .queries()
        .nextTask(settings.agentId(), settings.options().only(wanted).build())
        .isPresent();
  }

  private void note(Task claimed, Notice.Kind outcome) {
    Task task = outcome == Notice.Kind.LOST ? claimed : board.status(claimed.id());
    boolean isLetGo = outcome != Notice.Kind.HANDED_IN && outcome != Notice.Kind.REJECTED;
    hasJustFailed = isLetGo && task.gate() == claimed.gate() && !task.status().isFinal();
    if (!hasJustFailed) {
      delay = FIRST_DELAY;
      return;
    }
    tried.add(task.id());
    if (task.setbacks() == claimed.setbacks()) {
      picker.noteIdleTurn(task.id());
    }
  }

  /** One for each name on each board, so that two workers of one name never share a task. */
  private Slot takeSlot() throws IOException {
    Slot slot =
        Slot.tryTake(ownTemporaryFolder().resolve(Names.of(settings.agentId(), settings.state())));
    if (slot == null) {
      throw new BoardException(
          ErrorCode.CONFLICT,
          "Another `work` is running on this board as \""
              + settings.agentId()
              + "\". Give each its own --agent.");
    }
    return slot;
  }

  /** The same for all of this user's workers, and closed to other users. */
  private static Path ownTemporaryFolder() throws IOException {
    Path fresh = Files.createTempDirectory("taskboard");
    UserPrincipal user = Files.getOwner(fresh);
    Path folder = fresh.resolveSibling("taskboard-" + Names.of(user.getName()));
    // A rename gives it the permissions of a temporary folder, and spares one that is in use.
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)
        || !fresh.toFile().renameTo(folder.toFile())) {
      Files.delete(fresh);
    }
    if (!Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)) {
      throw new IOException(
          folder + " is another user's. Remove it, or set java.io.tmpdir in TASKBOARD_JAVA_OPTS.");
    }
    return folder;
  }
}
