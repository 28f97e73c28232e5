package dev.agentlaunchpad.board.operations;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A tool's answer as JSON, and the refusal if that is the error envelope. */
public record ToolReply(String text, @Nullable BoardException refusal) {
  static ToolReply ofJson(String text) {
    return new ToolReply(text, null);
  }

  static ToolReply whole(Object payload) {
    return ofJson(Json.text(payload));
  }

  public static ToolReply failure(Throwable failure) {
    BoardException refusal = explain(failure);
    return new ToolReply(Json.text(Payloads.error(refusal)), refusal);
  }

  /** The board's own refusal, or else an internal error whose trace goes to the log. */
  public static BoardException explain(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof BoardException refusal) {
      return refusal;
    }
    System.getLogger("dev.agentlaunchpad.board.mcp").log(Level.ERROR, "A call failed", failure);
    return new BoardException(
        ErrorCode.INTERNAL_ERROR,
        "Taskboard failed unexpectedly ("
            + requireNonNullElse(cause, failure).getClass().getSimpleName()
            + "); the server's log has the cause. Check the task's status before you try again.",
        failure);
  }
}
