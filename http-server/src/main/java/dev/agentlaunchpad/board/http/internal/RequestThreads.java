package dev.agentlaunchpad.board.http.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.Scheduler;

/**
 * The threads that serve requests: a fixed number, and one more for each that is stalled, whether
 * by the board's lock, by git or by a client that does not read.
 *
 * <p>So no request queues here behind a stall. Each reaches the board at once, where its deadline
 * runs beside the others', and those that need no lock are answered.
 */
public final class RequestThreads extends QueuedThreadPool {
  private static final int USUAL = 64;
  private static final int FEWEST = 4;
  private static final int MOST_REQUESTS = 1_000;
  private static final int STALL_MILLIS = 100;

  /** When each thread that is serving a request began. */
  private final Map<Thread, Long> serving = new ConcurrentHashMap<>();

  public RequestThreads() {
    super(USUAL, FEWEST);
    setName("taskboard-http");
    setMaxEvictCount(MOST_REQUESTS);
  }

  /** Sizes the pool from now on, until the scheduler stops. */
  public void adjustOn(Scheduler scheduler) {
    scheduler.schedule(() -> adjustOn(scheduler), STALL_MILLIS, MILLISECONDS);
    long longAgo = System.nanoTime() - MILLISECONDS.toNanos(STALL_MILLIS);
    // A thread that is runnable is only slow, and more threads would make it slower.
    long stalled =
        serving.entrySet().stream()
            .filter(it -> it.getValue() - longAgo < 0)
            .filter(it -> it.getKey().getState() != Thread.State.RUNNABLE)
            .count();
    setMaxThreads(USUAL + (int) Math.min(stalled, MOST_REQUESTS));
    // Only this setter starts threads for the requests that are queued.
    setMinThreads(FEWEST);
  }

  /** The filter that comes first, to note which threads are serving. */
  public Filter noting() {
    return (request, response, chain) -> {
      serving.put(Thread.currentThread(), System.nanoTime());
      try {
        chain.doFilter(request, response);
      } finally {
        serving.remove(Thread.currentThread());
      }
    };
  }

  /** The filter that keeps the last threads for the requests that cannot stall. */
  public Filter limiting(Predicate<HttpServletRequest> cannotStall) {
    return (request, response, chain) -> {
      if (serving.size() <= MOST_REQUESTS || cannotStall.test((HttpServletRequest) request)) {
        chain.doFilter(request, response);
      } else {
        HttpServletResponse refusal = (HttpServletResponse) response;
        refusal.setHeader("Retry-After", "5");
        String cause = "The limit of " + MOST_REQUESTS + " requests under way is reached";
        Bodies.sendError(refusal, 503, ErrorCode.CONFLICT, cause + "; try again later.");
      }
    };
  }
}
