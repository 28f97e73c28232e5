package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Limits;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import okio.Buffer;

/**
 * Gathers a request's body before any route sees the request. It holds no thread meanwhile, and
 * refuses a body that is too slow, too long, or more than the heap has room for beside the others.
 */
public final class BodyFilter extends HttpFilter {
  private static final String UPLOAD = BodyFilter.class.getName();
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final long LIMIT = Math.min(Limits.REQUEST_BYTES, HEAP / 5);

  /** A caller who is not known has only a token to send, and must not use up the heap. */
  private static final int STRANGERS_LIMIT = 8 * 1024;

  private final Duration deadline;
  private final transient HeapBudget budget = new HeapBudget(HEAP / 2);

  public BodyFilter(Duration deadline) {
    this.deadline = deadline;
  }

  /** The whole body of a request that has passed this filter. */
  public static Buffer bodyOf(HttpServletRequest request) {
    return request.getAttribute(UPLOAD) instanceof Upload upload ? upload.body : new Buffer();
  }

  static boolean hasBody(HttpServletRequest request) {
    return request.getContentLengthLong() > 0 || request.getHeader("Transfer-Encoding") != null;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    long length = request.getContentLengthLong();
    long limit = Caller.isKnown(request) ? LIMIT : STRANGERS_LIMIT;
    if (request.getAttribute(UPLOAD) instanceof Upload arrived) {
      try {
        chain.doFilter(request, response);
      } finally {
        arrived.discard();
      }
    } else if (length > limit) {
      response.setHeader("Connection", "close");
      Bodies.sendError(response, 413, ErrorCode.INVALID_INPUT, tooLong(limit));
    } else if (hasBody(request)) {
      Upload upload = new Upload(request, response, limit);
      request.setAttribute(UPLOAD, upload);
      upload.begin();
    } else {
      chain.doFilter(request, response);
    }
  }

  private static String tooLong(long limit) {
    String size = limit == STRANGERS_LIMIT ? (limit >> 10) + " KiB" : (limit >> 20) + " MiB";
    String cause = limit == HEAP / 5 ? ", a fifth of Java's heap; raise -Xmx." : ".";
    return "The request is longer than the limit of " + size + cause;
  }

  /** One body on its way in. The container calls one of these methods at a time. */
  private final class Upload implements ReadListener, AsyncListener {
    private final Buffer body = new Buffer();
    private final HeapBudget.Share share = budget.new Share();
    private final HttpServletResponse response;
    private final ServletInputStream in;
    private final AsyncContext async;
    private final long limit;
    private long received;
    private boolean hasRoom = true;
    private boolean hasEnded;

    Upload(HttpServletRequest request, HttpServletResponse response, long limit)
        throws IOException {
      this.response = response;
      this.limit = limit;
      this.in = request.getInputStream();
      this.async = request.startAsync();
    }

    void begin() {
      async.setTimeout(deadline.toMillis());
      async.addListener(this);
      in.setReadListener(this);
    }

    @Override
    public void onDataAvailable() throws IOException {
      byte[] chunk = new byte[8 * 1024];
      while (!hasEnded && in.isReady()) {
        int count = in.read(chunk);
        if (count < 0) {
          return;
        }
        received += count;
        if (received > limit) {
          refuse(413, ErrorCode.INVALID_INPUT, tooLong(limit));
        } else if (hasRoom && share.grow(chunk, count)) {
          body.write(chunk, 0, count);
        } else {
          // The rest is read and dropped, as a client that is still sending would miss a refusal.
          hasRoom = false;
          body.clear();
        }
      }
    }

    @Override
    public void onAllDataRead() {
      if (!hasRoom) {
        response.setHeader("Retry-After", "1");
        refuse(503, ErrorCode.CONFLICT, "Other large requests fill Java's heap; try again later.");
      } else if (!hasEnded) {
        hasEnded = true;
        async.dispatch();
      }
    }

    @Override
    public void onError(Throwable failure) {
      if (failure instanceof TimeoutException) {
        String message = "The request's body did not arrive within " + deadline.toSeconds() + " s.";
        refuse(408, ErrorCode.INVALID_INPUT, message);
      } else {
        refuse(400, ErrorCode.INVALID_INPUT, "The request's body is cut short or malformed.");
      }
    }

    @Override
    public void onError(AsyncEvent event) {
      onError(event.getThrowable());
    }

    @Override
    public void onTimeout(AsyncEvent event) {
      onError(new TimeoutException());
    }

    @Override
    public void onComplete(AsyncEvent event) {
      share.release();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    private void refuse(int status, ErrorCode code, String message) {
      if (hasEnded) {
        return;
      }
      hasEnded = true;
      discard();
      try {
        Bodies.sendError(response, status, code, message);
      } catch (IOException e) {
        // The client has gone.
      } finally {
        async.complete();
      }
    }

    void discard() {
      body.clear();
      share.release();
    }
  }
}
