package dev.agentlaunchpad.board;

import org.jspecify.annotations.Nullable;

/** A refusal or a failure. The message names the cause and says what to do next. */
public final class BoardException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final boolean isRetryable;

  /** A refusal. */
  public BoardException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** A failure with an underlying cause. It is not retryable if that is a refusal which is not. */
  public BoardException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(
        code,
        message,
        cause,
        code == ErrorCode.STORAGE_ERROR
            && !(cause instanceof BoardException inner && !inner.isRetryable));
  }

  private BoardException(
      ErrorCode code, String message, @Nullable Throwable cause, boolean isRetryable) {
    super(message, cause);
    this.code = code;
    this.isRetryable = isRetryable;
  }

  /**
   * A {@code STORAGE_ERROR} that no waiting mends, as when the board has moved, is closed or is
   * damaged.
   */
  public static BoardException needingRestart(String message) {
    return needingRestart(message, null);
  }

  /** As {@link #needingRestart(String)}, with an underlying cause. */
  public static BoardException needingRestart(String message, @Nullable Throwable cause) {
    return new BoardException(ErrorCode.STORAGE_ERROR, message, cause, false);
  }

  /** Whether the same call may succeed later, as when the store is away for a while. */
  public boolean isRetryable() {
    return isRetryable;
  }

  /** The stable reason, for programs to act on. */
  public ErrorCode code() {
    return code;
  }
}
