package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import dev.agentlaunchpad.board.operations.Invocation;
import dev.agentlaunchpad.board.operations.ToolReply;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tool call from when it is read until it is answered. Any thread may cancel it. */
final class PendingCall implements Supplier<Object> {
  private static final int REQUEST_CANCELLED = -32800;

  private final Invocation call;
  private final Responder responder;
  private final boolean isModern;
  private final CompletableFuture<Boolean> answered = new CompletableFuture<>();
  private volatile @Nullable CompletableFuture<ToolReply> wait;
  private volatile boolean isCancelled;
  private volatile boolean mayWait = true;

  PendingCall(Invocation call, Responder responder, boolean isModern) {
    this.call = call;
    this.responder = responder;
    this.isModern = isModern;
  }

  Invocation call() {
    return call;
  }

  boolean hasId(@Nullable Object id) {
    return Objects.equals(id, responder.id());
  }

  CompletableFuture<Boolean> answered() {
    return answered;
  }

  /** Runs as one of a group, once the board has its lock. */
  @Override
  public Object get() {
    if (isCancelled) {
      throw new CancellationException();
    }
    return call.run();
  }

  /** Answers with the outcome of {@link #get}, and returns the reply if there is one. */
  @Nullable ToolReply answerWith(CompletableFuture<Object> outcome) {
    try {
      return answer(call.present(outcome.join()));
    } catch (CancellationException e) {
      return answer(null);
    } catch (RuntimeException e) {
      return answer(ToolReply.failure(e));
    }
  }

  /** Runs by itself, and returns the reply unless the call was cancelled or waits for work. */
  @Nullable ToolReply runAlone(MessageWriter writer) {
    if (isCancelled) {
      return answer(null);
    }
    CompletableFuture<ToolReply> reply = call.answer(Function.identity(), () -> true);
    if (reply.isDone() && !reply.isCancelled()) {
      return answer(reply.join());
    }
    wait = reply;
    var unused =
        reply.whenComplete(
            (late, cancelled) -> {
              answer(late);
              writer.flush();
            });
    if (!mayWait) {
      endWait();
    }
    return null;
  }

  /** Keeps the call from starting, or from waiting, and then it gets no reply. */
  void cancel() {
    isCancelled = true;
    endWait();
  }

  /** Ends the call's wait, now or when it begins. */
  void endWait() {
    mayWait = false;
    CompletableFuture<ToolReply> begun = wait;
    if (begun != null) {
      begun.cancel(false);
    }
  }

  /** Returns once a wait that has begun is answered. */
  void awaitAnswer() {
    if (wait != null) {
      answered.join();
    }
  }

  private @Nullable ToolReply answer(@Nullable ToolReply reply) {
    try {
      if (reply != null) {
        responder.result(Methods.toolResult(reply, isModern));
      } else if (isCancelled) {
        responder.nothing();
      } else {
        String message = "The input ended during the wait. Nothing was claimed.";
        responder.error(new JSONRPCError(REQUEST_CANCELLED, message, null));
      }
      return reply;
    } finally {
      answered.complete(true);
    }
  }
}
