package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.mcp.internal.protocol.Batches;
import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import dev.agentlaunchpad.board.mcp.internal.protocol.ModernRevision;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    this.methods = new Methods(catalogue.toolbox());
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

  /**
   * Why a JSON-RPC batch is refused as a whole, if it is.
   *
   * @param revision that of the HTTP header; null stands for the last revision without the header
   */
  public static Optional<String> objectionToBatch(List<?> batch, @Nullable String revision) {
    return Batches.objection(batch, revision == null ? Batches.REVISION : revision);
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
      return methods.prepare(given).answer(reply -> Methods.toolResult(reply, isModern), isPresent);
    }
    return CompletableFuture.completedFuture(
        isModern ? methods.answerModern(method, given) : methods.answer(method, given));
  }
}
