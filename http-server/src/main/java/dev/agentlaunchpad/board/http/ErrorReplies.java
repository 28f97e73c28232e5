package dev.agentlaunchpad.board.http;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.http.internal.Bodies;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Puts Jetty's and the SDK's own refusals in the error envelope, and reports a route's fault. */
final class ErrorReplies implements Request.Handler {
  private final Consumer<String> warnings;

  ErrorReplies(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    Object given = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
    String message = requireNonNullElse(given, HttpStatus.getMessage(status)).toString();
    if (status == HttpStatus.SERVICE_UNAVAILABLE_503) {
      message = "The server is stopping; try again later.";
    } else if (status == HttpStatus.INTERNAL_SERVER_ERROR_500) {
      if (!isLostConnection(request.getAttribute(ErrorHandler.ERROR_EXCEPTION))) {
        warnings.accept("A request for " + request.getHttpURI().getPath() + " failed: " + message);
      }
      message = "Taskboard failed unexpectedly; the server's log has the cause.";
    }
    ErrorCode code = status < 500 ? ErrorCode.INVALID_INPUT : ErrorCode.INTERNAL_ERROR;
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    Content.Sink.write(response, true, Bodies.envelope(code, message), callback);
    return true;
  }

  /** Jetty gives the status 500 also to a request whose connection was closed or fell silent. */
  private static boolean isLostConnection(@Nullable Object failure) {
    if (failure instanceof EofException
        || failure instanceof ClosedChannelException
        || failure instanceof TimeoutException) {
      return true;
    }
    // The cause of any other exception may be the store's own file or time limit.
    return (failure instanceof IOException
            || failure instanceof UncheckedIOException
            || failure instanceof ServletException)
        && isLostConnection(((Throwable) failure).getCause());
  }
}
