package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeException;
import dev.agentlaunchpad.board.runner.internal.forge.Forges;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Makes the calls to the run's forge, and leaves it alone while it is away or asks for that. */
@Singleton
public final class ForgeCalls {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  interface Call<T> {
    T on(Forge forge) throws IOException, InterruptedException;
  }

  private final Forges forges;
  private final Remote remote;
  private final StopSignal stop;
  private final Notices notices;
  private volatile @Nullable Forge forge;
  private Duration pause = FIRST_PAUSE;
  private long pausedUntilNanos = System.nanoTime();

  @Inject
  ForgeCalls(Forges forges, Remote remote, StopSignal stop, Notices notices) {
    this.forges = forges;
    this.remote = remote;
    this.stop = stop;
    this.notices = notices;
  }

  /** Called before any claim. */
  public void connect(Workspace workspace) throws InterruptedException {
    forge = forges.connect(remote.url(), workspace.slot());
  }

  boolean isPaused() {
    return pausedUntilNanos - System.nanoTime() > 0;
  }

  /** One try, or none during a pause. Null while the forge is unavailable; a refusal is thrown. */
  <T> @Nullable T attempt(Call<T> call) throws ForgeException, InterruptedException {
    if (isPaused()) {
      return null;
    }
    Duration wait = pause;
    pause = FIRST_PAUSE;
    try {
      return call.on(requireNonNull(forge));
    } catch (IOException | BoardException e) {
      ForgeException failure = ForgeException.of(e);
      Duration retryAfter = failure.retryAfter();
      if (retryAfter == null) {
        throw failure;
      }
      pausedUntilNanos = System.nanoTime() + Math.max(wait.toNanos(), retryAfter.toNanos());
      pause = Collections.min(List.of(wait.multipliedBy(2), LONGEST_PAUSE));
      notices.warnOnce("The forge will be asked again. " + failure.reason());
      return null;
    }
  }

  /** As {@link #attempt}, but a refusal ends the run. */
  <T> @Nullable T ask(Call<T> call) throws Remote.Refusal, InterruptedException {
    try {
      return attempt(call);
    } catch (ForgeException e) {
      throw refusal(e.reason());
    }
  }

  /** Repeats a call that changes nothing until it is answered. */
  <T> T await(Call<T> call) throws IOException, InterruptedException {
    T value;
    while ((value = ask(call)) == null) {
      if (stop.comesWithin(FIRST_PAUSE)) {
        throw new HeldLease.Abandoned();
      }
    }
    return value;
  }

  static Remote.Refusal refusal(String reason) {
    return new Remote.Refusal("The forge refuses: " + reason);
  }
}
