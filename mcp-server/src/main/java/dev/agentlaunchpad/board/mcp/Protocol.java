package dev.agentlaunchpad.board.mcp;

import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers MCP requests of every revision from a {@link Catalogue}, for a transport that does its
 * own framing. It keeps no state and is cheap to make, so each request may have its own.
 */
public final class Protocol {
  private final Methods methods;
  private final BooleanSupplier isPresent;

  private Protocol(Catalogue catalogue, BooleanSupplier isPresent) {
    this.methods = new Methods(catalogue);
    this.isPresent = isPresent;
  }

  /**
   * The protocol for one caller.
   *
   * @param isPresent asked when a wait finds work; on false the task goes back, at no cost in
   *     attempts, and the wait is cancelled
   */
  public static Protocol of(Catalogue catalogue, BooleanSupplier isPresent) {
    return new Protocol(catalogue, isPresent);
  }

  /** The revisions that open with {@code initialize}, the newest first. */
  public static List<String> handshakeVersions() {
    return Methods.HANDSHAKE_VERSIONS;
  }

  /** Whether a request with these parameters names its own revision, as from 2026-07-28 on. */
  public static boolean namesRevision(@Nullable Object params) {
    return params instanceof Map<?, ?> map && ModernRevision.isUsedBy(map);
  }

  /**
   * The result of a request, as JSON in maps and lists, in the revision that it names or else in
   * those of the handshake. The future is as that of {@link Catalogue#call}.
   *
   * @throws McpError if the answer is a JSON-RPC error
   */
  public CompletableFuture<Object> answer(String method, @Nullable Object params) {
    Map<?, ?> given = params instanceof Map<?, ?> map ? map : Map.of();
    boolean isModern = ModernRevision.isUsedBy(given);
    if (isModern) {
      ModernRevision.check(given);
    }
    if (method.equals(McpSchema.METHOD_TOOLS_CALL)) {
      return result(methods.prepare(given).answer(), isModern);
    }
    return CompletableFuture.completedFuture(
        isModern ? methods.answerModern(method, given) : methods.answer(method, given));
  }

  private CompletableFuture<Object> result(CompletableFuture<Reply> reply, boolean isModern) {
    if (reply instanceof Wait wait) {
      wait.keepClaimOnlyIf(isPresent);
    }
    Result result = new Result(reply);
    var unused = reply.whenComplete((answer, cancelled) -> result.settle(answer, isModern));
    return result;
  }

  /** Unlike a dependent stage, this passes cancellation on to the wait. */
  private static final class Result extends CompletableFuture<Object> {
    private final CompletableFuture<Reply> reply;

    Result(CompletableFuture<Reply> reply) {
      this.reply = reply;
    }

    void settle(@Nullable Reply answer, boolean isModern) {
      if (answer == null) {
        super.cancel(false);
      } else {
        complete(Methods.toolResult(answer, isModern));
      }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
      return reply.cancel(false);
    }
  }
}
