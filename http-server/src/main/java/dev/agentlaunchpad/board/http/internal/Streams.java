package dev.agentlaunchpad.board.http.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/**
 * The responses of one server that stay open without a thread. Their number is capped. Each closes
 * when its client hangs up, within a second of its token's revocation, and at shutdown.
 */
public final class Streams implements AutoCloseable {
  static final int LIMIT = 2_000;

  private static final String ATTRIBUTE = Streams.class.getName();

  private final Set<OpenResponse> open = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "taskboard-streams"));

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
  public Streams() {
    timer.scheduleWithFixedDelay(() -> open.forEach(OpenResponse::tick), 1, 1, SECONDS);
  }

  /** Starts a stream of server-sent events; empty if there is no room, and 503 has been sent. */
  public static Optional<EventStream> open(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Optional<EventStream> stream =
        of(request).admit(response, () -> new EventStream(request, response));
    stream.ifPresent(EventStream::begin);
    return stream;
  }

  /** Puts off the answer; empty if there is no room, and 503 has been sent. */
  public static Optional<DeferredReply> hold(
      HttpServletRequest request, HttpServletResponse response) throws IOException {
    return of(request).admit(response, () -> new DeferredReply(request, response));
  }

  @Override
  public void close() {
    synchronized (this) {
      timer.shutdown();
    }
    open.forEach(OpenResponse::shutDown);
  }

  void attachTo(ServletRequest request) {
    request.setAttribute(ATTRIBUTE, this);
  }

  private static Streams of(ServletRequest request) {
    return (Streams) request.getAttribute(ATTRIBUTE);
  }

  private <T extends OpenResponse> Optional<T> admit(
      HttpServletResponse response, Supplier<T> opener) throws IOException {
    synchronized (this) {
      if (!timer.isShutdown() && open.size() < LIMIT) {
        T opened = opener.get();
        open.add(opened);
        opened.onClose(() -> open.remove(opened));
        opened.watch();
        return Optional.of(opened);
      }
    }
    String cause =
        timer.isShutdown()
            ? "The server is stopping"
            : "The limit of " + LIMIT + " open streams and waits is reached";
    response.setHeader("Retry-After", "5");
    Bodies.sendError(response, 503, ErrorCode.CONFLICT, cause + "; try again later.");
    return Optional.empty();
  }
}
