package dev.agentlaunchpad.board.runner.internal.forge;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call to a forge has failed. The message is the forge's own words, on one line. */
public final class ForgeException extends IOException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Duration retryAfter;

  private ForgeException(String reason, @Nullable Duration retryAfter) {
    super(reason.strip().replaceAll("\\s+", " "));
    this.retryAfter = retryAfter;
  }

  /** The forge understood, changed nothing, and would answer the same if asked again now. */
  public static ForgeException refusal(String reason) {
    return new ForgeException(reason, null);
  }

  /** A rate limit, an outage or a lost reply. The time is zero if the forge names none. */
  public static ForgeException unavailable(String reason, Duration retryAfter) {
    return new ForgeException(reason, retryAfter);
  }

  /** Any other failure, such as an answer that cannot be read, counts as an outage. */
  public static ForgeException of(Exception failure) {
    return failure instanceof ForgeException known
        ? known
        : unavailable(String.valueOf(failure.getMessage()), Duration.ZERO);
  }

  /** How long the forge asks to be left alone; null for a refusal. */
  public @Nullable Duration retryAfter() {
    return retryAfter;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
