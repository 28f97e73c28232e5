package dev.agentlaunchpad.board.http.internal.web;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.http.internal.EventStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells one page that the board has changed, at most twenty times a second. */
final class ChangeNotices {
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(50, MILLISECONDS, Runnable::run);

  private final EventStream stream;
  private final AtomicBoolean isDue = new AtomicBoolean();

  private ChangeNotices(EventStream stream) {
    this.stream = stream;
  }

  static void follow(Queries queries, EventStream stream) {
    ChangeNotices notices = new ChangeNotices(stream);
    try {
      stream.onClose(queries.watch(notices::changed)::close);
    } catch (BoardException e) {
      // The page then reads the state, and shows why that fails.
      stream.end();
    }
    // Covers the gap between the page's last read and this subscription.
    notices.changed();
  }

  private void changed() {
    if (isDue.compareAndSet(false, true)) {
      SOON.execute(
          () -> {
            isDue.set(false);
            stream.send("changed");
          });
    }
  }
}
