package dev.agentlaunchpad.board.runner.internal.forge;

import java.time.Duration;

/** What a forge answered. */
public sealed interface Reply<T> {
  record Ok<T>(T value) implements Reply<T> {}

  sealed interface Failure<T> extends Reply<T> {
    /** The forge's own words, on one line. */
    String reason();

    /** The same failure, as the answer to another call. */
    default <U> Failure<U> retyped() {
      return this instanceof Unavailable<T> away
          ? new Unavailable<>(reason(), away.retryAfter())
          : new Refused<>(reason());
    }
  }

  /**
   * A rate limit, an outage or a lost reply.
   *
   * @param retryAfter how long the forge asks to be left alone; zero if it does not say
   */
  record Unavailable<T>(String reason, Duration retryAfter) implements Failure<T> {}

  /** The forge understood, changed nothing, and would answer the same if asked again now. */
  record Refused<T>(String reason) implements Failure<T> {}
}
