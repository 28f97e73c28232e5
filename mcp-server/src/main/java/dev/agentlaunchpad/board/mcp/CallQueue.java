package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.Board;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Runs tool calls in arrival order on the reading thread. Calls that are read before the input
 * pauses run {@linkplain Board#together together}, and are answered once their one sync is done. A
 * call that waits for work is answered later, from the board's thread.
 */
final class CallQueue {
  /** Bounds how long the first call waits for its reply, and other processes for the lock. */
  private static final int MOST_CALLS = 256;

  private static final int MOST_BYTES = 1024 * 1024;
  private static final int REQUEST_CANCELLED = -32800;

  private final Board board;
  private final Outbox outbox;
  private final List<Queued> queued = new ArrayList<>();
  private final List<Waiter> waiters = new ArrayList<>();
  private long queuedBytes;

  private record Queued(Object id, Call call, boolean isModern) implements Supplier<Object> {
    @Override
    public Object get() {
      return call.run();
    }
  }

  /** A waiting call. {@code sent} finishes once its reply has been written. */
  private record Waiter(Object id, Future<Reply> reply, CompletableFuture<?> sent) {}

  @Inject
  CallQueue(Catalogue catalogue, Outbox outbox) {
    this.board = catalogue.board();
    this.outbox = outbox;
  }

  void add(Object id, Call call, boolean isModern, long bytes) {
    Queued request = new Queued(id, call, isModern);
    // A read with no change before it has no sync to wait for.
    if (!call.canShareSync() || board.isReadOnly() || (call.isReadOnly() && queued.isEmpty())) {
      runQueued();
      runAlone(request);
      return;
    }
    queued.add(request);
    queuedBytes += bytes;
    if (queued.size() >= MOST_CALLS || queuedBytes >= MOST_BYTES) {
      runQueued();
    }
  }

  void runQueued() {
    if (queued.isEmpty()) {
      return;
    }
    if (queued.size() == 1) {
      runAlone(queued.get(0));
    } else {
      runTogether();
    }
    queued.clear();
    queuedBytes = 0;
    outbox.flush();
  }

  private void runTogether() {
    List<CompletableFuture<Object>> results;
    try {
      results = board.together(queued);
    } catch (RuntimeException e) {
      results = Collections.nCopies(queued.size(), CompletableFuture.failedFuture(e));
    }
    for (int i = 0; i < queued.size(); i++) {
      send(queued.get(i), replyOf(queued.get(i).call(), results.get(i)));
    }
  }

  private static Reply replyOf(Call call, CompletableFuture<Object> result) {
    try {
      return call.present(result.join());
    } catch (RuntimeException e) {
      return Reply.failure(e);
    }
  }

  private void runAlone(Queued request) {
    CompletableFuture<Reply> reply = request.call().answer();
    if (reply.isDone() && !reply.isCancelled()) {
      send(request, reply.join());
      return;
    }
    waiters.removeIf(waiter -> waiter.sent().isDone());
    waiters.add(
        new Waiter(request.id(), reply, reply.thenAccept(answer -> sendLate(request, answer))));
  }

  private void send(Queued request, Reply reply) {
    outbox.result(request.id(), Methods.toolResult(reply, request.isModern()));
  }

  private void sendLate(Queued request, Reply reply) {
    send(request, reply);
    outbox.flush();
  }

  /** Ends the wait of this request, which then gets no reply. Other calls cannot be cancelled. */
  void cancel(@Nullable Object id) {
    runQueued();
    waiters.removeIf(waiter -> waiter.id().equals(id) && waiter.reply().cancel(false));
  }

  /**
   * Answers all that was read. Waits end first, so that they claim nothing for a client that left.
   */
  void finish() {
    for (Waiter waiter : waiters) {
      if (waiter.reply().cancel(false)) {
        String message = "The input ended during the wait. Nothing was claimed.";
        outbox.error(waiter.id(), REQUEST_CANCELLED, message, null);
      } else {
        waiter.sent().join();
      }
    }
    runQueued();
  }
}
