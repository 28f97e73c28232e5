package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import dev.agentlaunchpad.board.operations.ToolReply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Runs requests in arrival order. Tool calls that are queued side by side run {@linkplain
 * Board#together together}, and are answered once their one sync is done. A call that waits for
 * work is answered later, from the board's thread.
 *
 * <p>One thread runs the queue. Another may add to it meanwhile, and call {@link
 * #answerWithoutBoard}.
 */
final class RequestQueue {
  /** Bounds how long the first call waits for its reply, and other processes for the lock. */
  private static final int GROUP_CALLS = 256;

  private static final int GROUP_BYTES = 1024 * 1024;

  /** Bounds what is read ahead during a stall. A request may take fifty times its size. */
  private static final int MOST_REQUESTS = 4096;

  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 256;

  /** A store that fails sooner is not stalled, and may well serve the next call. */
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Board board;
  private final MessageWriter writer;
  private final Deque<Request> queue = new ArrayDeque<>();
  private final Set<PendingCall> unanswered = ConcurrentHashMap.newKeySet();

  /** The size of the requests that are queued or running. */
  private long bytes;

  /** Whether what is running needs the board. A handshake in a cold JVM is slow too. */
  private boolean isAtBoard;

  private sealed interface Request {
    boolean needsBoard();

    long bytes();
  }

  private record ToolRequest(PendingCall pending, long bytes) implements Request {
    @Override
    public boolean needsBoard() {
      return true;
    }
  }

  private record OtherRequest(Runnable answer, boolean needsBoard, long bytes) implements Request {}

  @Inject
  RequestQueue(Toolbox toolbox, MessageWriter writer) {
    this.board = toolbox.board();
    this.writer = writer;
  }

  void addCall(PendingCall call, long size) {
    unanswered.add(call);
    var unused = call.answered().thenRun(() -> unanswered.remove(call));
    add(new ToolRequest(call, size));
  }

  void add(Runnable answer, boolean needsBoard, long size) {
    add(new OtherRequest(answer, needsBoard, size));
  }

  private synchronized void add(Request request) {
    queue.add(request);
    bytes += request.bytes();
  }

  /** The calls of this id that are queued, running or waiting. */
  List<PendingCall> unanswered(@Nullable Object id) {
    return unanswered.stream().filter(call -> call.hasId(id)).toList();
  }

  synchronized boolean fillsAGroup() {
    return queue.size() >= GROUP_CALLS || bytes >= GROUP_BYTES;
  }

  /**
   * If the board is what is slow, answers what does not need it, and tells whether more may be
   * queued. The lock keeps {@link #finish} waiting.
   */
  synchronized boolean answerWithoutBoard() {
    if (!isAtBoard) {
      return false;
    }
    List<Request> free = new ArrayList<>();
    queue.removeIf(it -> !it.needsBoard() && free.add(it));
    free.forEach(request -> run(List.of(request)));
    writer.flush();
    return queue.size() < MOST_REQUESTS && bytes < MOST_BYTES;
  }

  void runAll() {
    for (List<Request> group = takeGroup(); !group.isEmpty(); group = takeGroup()) {
      run(group);
    }
    writer.flush();
  }

  private synchronized List<Request> takeGroup() {
    List<Request> group = new ArrayList<>();
    Request first = queue.poll();
    if (first == null) {
      return group;
    }
    group.add(first);
    isAtBoard = first.needsBoard();
    // A read with no change before it has no sync to wait for.
    if (isChange(first) && canShareSync(first) && !board.isReadOnly()) {
      long size = first.bytes();
      while (group.size() < GROUP_CALLS && size < GROUP_BYTES && canShareSync(queue.peek())) {
        size += queue.element().bytes();
        group.add(queue.remove());
      }
    }
    return group;
  }

  private static boolean isChange(Request request) {
    return request instanceof ToolRequest tool && !tool.pending.call().isReadOnly();
  }

  private static boolean canShareSync(@Nullable Request request) {
    return request instanceof ToolRequest tool && tool.pending.call().canShareSync();
  }

  private static PendingCall callOf(Request request) {
    return ((ToolRequest) request).pending;
  }

  private void run(List<Request> group) {
    long begun = System.nanoTime();
    if (group.get(0) instanceof OtherRequest other) {
      other.answer.run();
    } else if (group.size() == 1) {
      PendingCall call = callOf(group.get(0));
      shareFailure(call, call.runAlone(writer), begun);
    } else {
      List<PendingCall> calls = group.stream().map(RequestQueue::callOf).toList();
      List<CompletableFuture<Object>> outcomes = together(calls);
      for (int i = 0; i < calls.size(); i++) {
        shareFailure(calls.get(i), calls.get(i).answerWith(outcomes.get(i)), begun);
      }
    }
    if (isChange(group.get(0))) {
      writer.flush();
    }
    synchronized (this) {
      for (Request request : group) {
        bytes -= request.bytes();
      }
    }
  }

  private List<CompletableFuture<Object>> together(List<PendingCall> calls) {
    try {
      return board.together(calls);
    } catch (RuntimeException e) {
      return Collections.nCopies(calls.size(), CompletableFuture.failedFuture(e));
    }
  }

  /**
   * When the store gives up on a call after a stall, the calls behind it have waited for the same
   * thing, and fail now rather than each after a wait of its own. Reads go on if a change failed.
   */
  private void shareFailure(PendingCall failed, @Nullable ToolReply reply, long begun) {
    BoardException failure = reply == null ? null : reply.refusal();
    if (failure == null
        || failure.code() != ErrorCode.STORAGE_ERROR
        || System.nanoTime() - begun < STALL_NANOS) {
      return;
    }
    BoardException shared =
        new BoardException(
            failure.code(),
            "Not run, as the call before it failed: " + failure.getMessage(),
            failure);
    for (PendingCall call : unanswered) {
      if (failed.call().isReadOnly() || !call.call().isReadOnly()) {
        call.call().refuseWith(shared);
      }
    }
  }

  /** Ends the waits, also those yet to begin, so that they claim nothing for a client that left. */
  void endWaits() {
    unanswered.forEach(PendingCall::endWait);
  }

  /** Answers all that was read. */
  void finish() {
    endWaits();
    runAll();
    unanswered.forEach(PendingCall::awaitAnswer);
    writer.flush();
  }
}
