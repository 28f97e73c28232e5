package dev.agentlaunchpad.board;

import org.jspecify.annotations.Nullable;

/** A refusal or a failure. The message names the cause and says what to do next. */
public final class BoardException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  /** A refusal. */
  public BoardException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** A failure with an underlying cause. */
  public BoardException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The stable reason, for programs to act on. */
  public ErrorCode code() {
    return code;
  }
}
