package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.Forges;
import dev.agentlaunchpad.board.runner.internal.forge.Reply;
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
    Reply<T> on(Forge forge) throws InterruptedException;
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

  /** One try, or none during a pause. */
  <T> Reply<T> reply(Call<T> call) throws InterruptedException {
    if (isPaused()) {
      return new Reply.Unavailable<>("It is being left alone.", Duration.ZERO);
    }
    Reply<T> reply = call.on(requireNonNull(forge));
    if (reply instanceof Reply.Unavailable<T> away) {
      pausedUntilNanos = System.nanoTime() + Math.max(pause.toNanos(), away.retryAfter().toNanos());
      pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
      notices.warnOnce("The forge will be asked again. " + away.reason());
    } else {
      pause = FIRST_PAUSE;
    }
    return reply;
  }

  /** Null while the forge is unavailable. A refusal ends the run. */
  <T> @Nullable T ask(Call<T> call) throws Remote.Refusal, InterruptedException {
    Reply<T> reply = reply(call);
    if (reply instanceof Reply.Refused<T> refused) {
      throw refusal(refused.reason());
    }
    return reply instanceof Reply.Ok<T> ok ? ok.value() : null;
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
