package dev.agentlaunchpad.board.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.ByteArrayEndPoint;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Drives Jetty without a socket, so that each failure comes at a known point of the request. */
class ErrorRepliesTest {
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Server jetty = new Server();
  private final LocalConnector connector = new LocalConnector(jetty);
  private volatile Throwable failureOfTheRoute;

  @BeforeEach
  void start() throws Exception {
    ErrorReplies replies = new ErrorReplies(warnings::add);
    jetty.addConnector(connector);
    jetty.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            callback.failed(failureOfTheRoute);
            return true;
          }
        });
    jetty.setErrorHandler(
        (request, response, callback) -> {
          int given = response.getStatus();
          boolean handled = replies.handle(request, response, callback);
          status.complete(given);
          return handled;
        });
    jetty.start();
  }

  @AfterEach
  void stop() throws Exception {
    jetty.stop();
  }

  @Test
  void aConnectionThatClosesAmidTheHeadersIsNoFailure() throws Exception {
    receive("GET /mcp HTTP/1.1\r\nHost: loc").close();

    assertThat(status.get(30, SECONDS)).isEqualTo(500);
    assertThat(warnings).isEmpty();
  }

  static Stream<Throwable> lostConnections() {
    return Stream.of(
        new EofException(),
        new ClosedChannelException(),
        new TimeoutException("Idle timeout expired"),
        new IOException(new TimeoutException("Idle timeout expired")),
        new ServletException(new UncheckedIOException(new EofException())));
  }

  @ParameterizedTest
  @MethodSource("lostConnections")
  void aConnectionThatIsLostUnderARouteIsNoFailure(Throwable failure) throws Exception {
    failRoute(failure);

    assertThat(warnings).isEmpty();
  }

  static Stream<Throwable> faults() {
    return Stream.of(
        new IllegalStateException("a bug"),
        new IOException("an asset is missing"),
        new BoardException(ErrorCode.GIT_ERROR, "git is slow", new TimeoutException()));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aRoutesOwnFaultIsWarnedOf(Throwable failure) throws Exception {
    failRoute(failure);

    assertThat(warnings).singleElement().asString().contains("/mcp failed", failure.getMessage());
  }

  private void failRoute(Throwable failure) throws Exception {
    failureOfTheRoute = failure;
    receive("GET /mcp HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assertThat(status.get(30, SECONDS)).isEqualTo(500);
  }

  /** Returns once Jetty has read all of it. */
  private AbstractConnection receive(String text) {
    ByteArrayEndPoint wire = new ByteArrayEndPoint(text, 4096);
    AbstractConnection connection =
        (AbstractConnection) connector.getDefaultConnectionFactory().newConnection(connector, wire);
    wire.setConnection(connection);
    connection.onFillable();
    return connection;
  }
}
