package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An error to answer a request with. */
final class A2aException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorKind kind;

  A2aException(ErrorKind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** What to tell the caller of a failure. A fault of ours goes to the operator instead. */
  static A2aException of(RuntimeException failure, Consumer<String> warnings) {
    if (failure instanceof A2aException refusal) {
      return refusal;
    }
    if (failure instanceof BoardException refusal) {
      return kindOf(refusal.code()).because(String.valueOf(refusal.getMessage()));
    }
    warnings.accept("An A2A request failed: " + failure);
    return ErrorKind.INTERNAL_ERROR.because("The request failed; the server's log has the cause.");
  }

  private static ErrorKind kindOf(ErrorCode code) {
    return switch (code) {
      case TASK_NOT_FOUND -> ErrorKind.TASK_NOT_FOUND;
      case FORBIDDEN -> ErrorKind.FORBIDDEN;
      case READ_ONLY -> ErrorKind.UNSUPPORTED_OPERATION;
      case STORAGE_ERROR, INTERNAL_ERROR -> ErrorKind.INTERNAL_ERROR;
      default -> ErrorKind.INVALID_PARAMS;
    };
  }

  ErrorKind kind() {
    return kind;
  }

  /** The details that tell apart errors with one HTTP status. */
  List<Map<String, String>> details() {
    return List.of(
        Map.of(
            "@type", "type.googleapis.com/google.rpc.ErrorInfo",
            "reason", kind.name(),
            "domain", "a2a-protocol.org"));
  }
}
