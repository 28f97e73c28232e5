package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.BoardException;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A response that outlives its request's thread. It is thread-safe, and no write blocks. */
public abstract sealed class OpenResponse permits EventStream, DeferredReply {
  /** A reader that has fallen this many bytes behind is dropped. */
  private static final int BACKLOG_LIMIT = 4 << 20;

  private final AsyncContext async;
  private final Caller caller;
  private final DisconnectDetector disconnects;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Queue<byte[]> backlog = new ArrayDeque<>();
  private volatile Runnable lastWord = () -> {};
  private @Nullable ServletOutputStream out;
  private long backlogBytes;
  private boolean writable;
  private boolean unflushed;
  private volatile boolean ending;
  private boolean completed;

  OpenResponse(HttpServletRequest request) {
    caller = Caller.of(request);
    disconnects = new DisconnectDetector(request, this::drop);
    async = request.startAsync();
    async.setTimeout(0);
  }

  /** Whether more can be sent. */
  public final boolean isOpen() {
    return !ending;
  }

  /** Runs this once when no more can be sent, whatever the cause; at once if that is so now. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell of a failure.
  public final void onClose(Runnable action) {
    closed.thenRun(action);
  }

  /** Runs this when the server stops, while a last answer can still be sent. */
  public final void onShutdown(Runnable action) {
    lastWord = action;
  }

  final void watch() {
    disconnects.watch();
  }

  /** Called once a second. */
  void tick() {
    if (caller.isShutOut()) {
      dismiss(401);
    }
  }

  final void shutDown() {
    try {
      lastWord.run();
    } catch (BoardException e) {
      // With the store away there is no last answer, and the other responses still have to end.
    } finally {
      dismiss(503);
    }
  }

  /** Ends the response, with this status if none has been sent. */
  abstract void dismiss(int status);

  /**
   * Queues bytes, unless the response is closed.
   *
   * @param head sets the status and headers, if these are the first bytes
   */
  final boolean write(Runnable head, byte[] bytes, boolean last) {
    boolean accepted;
    synchronized (this) {
      if (ending) {
        return false;
      }
      accepted = backlogBytes <= BACKLOG_LIMIT;
      if (accepted) {
        if (last) {
          ending = true;
          disconnects.stopWatching();
        }
        backlog.add(bytes);
        backlogBytes += bytes.length;
        accepted = begin(head) && drain();
      }
    }
    if (!accepted) {
      drop();
    } else if (last) {
      closed.complete(true);
    }
    return accepted;
  }

  private boolean begin(Runnable head) {
    try {
      if (out == null) {
        head.run();
        out = async.getResponse().getOutputStream();
        out.setWriteListener(new Drainer());
      }
      return true;
    } catch (IOException | IllegalStateException e) {
      return false;
    }
  }

  /** Writes what the connection takes, and tells whether it still works. */
  private synchronized boolean drain() {
    try {
      while (writable && out != null && !completed && out.isReady()) {
        byte[] next = backlog.poll();
        if (next != null) {
          backlogBytes -= next.length;
          unflushed = true;
          out.write(next);
        } else if (ending) {
          complete();
        } else if (unflushed) {
          unflushed = false;
          out.flush();
        } else {
          break;
        }
      }
      return true;
    } catch (IOException | IllegalStateException e) {
      return false;
    }
  }

  private void drop() {
    synchronized (this) {
      ending = true;
      backlog.clear();
    }
    closed.complete(true);
    synchronized (this) {
      if (!completed) {
        disconnects.disconnect();
        complete();
      }
    }
  }

  private void complete() {
    completed = true;
    try {
      async.complete();
    } catch (IllegalStateException e) {
      // Jetty has already ended the request over a broken connection.
    }
  }

  private final class Drainer implements WriteListener {
    @Override
    public void onWritePossible() {
      synchronized (OpenResponse.this) {
        writable = true;
      }
      if (!drain()) {
        drop();
      }
    }

    @Override
    public void onError(Throwable failure) {
      drop();
    }
  }
}
