package dev.agentlaunchpad.board.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.mcp.internal.Json;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A tool's answer: the JSON of its one text item, and whether that is the error envelope. */
public final class Reply {
  private final String text;
  private final @Nullable BoardException refusal;

  private Reply(String text, @Nullable BoardException refusal) {
    this.text = text;
    this.refusal = refusal;
  }

  static Reply ofJson(String text) {
    return new Reply(text, null);
  }

  static Reply whole(Object payload) {
    return ofJson(Json.text(payload));
  }

  static Reply failure(Throwable failure) {
    BoardException refusal = explain(failure);
    return new Reply(Json.text(Payloads.error(refusal)), refusal);
  }

  /** The board's own refusal, or else an internal error whose trace goes to the log. */
  static BoardException explain(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof BoardException refusal) {
      return refusal;
    }
    System.getLogger(Reply.class.getPackageName()).log(Level.ERROR, "A call failed", failure);
    return new BoardException(
        ErrorCode.INTERNAL_ERROR,
        "Taskboard failed unexpectedly ("
            + requireNonNullElse(cause, failure).getClass().getSimpleName()
            + "); the server's log has the cause. Check the task's status before you try again.",
        failure);
  }

  /** The payload, or {@code {"error": {"code", "message"}}}. */
  public String text() {
    return text;
  }

  /** Whether the call was refused or failed. */
  public boolean isError() {
    return refusal != null;
  }

  @Nullable BoardException refusal() {
    return refusal;
  }

  @Override
  public String toString() {
    return text;
  }
}
