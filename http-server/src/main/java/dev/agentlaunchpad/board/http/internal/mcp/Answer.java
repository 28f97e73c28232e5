package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.Protocol;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The answer to one request: there at once, unless the call waits for work. */
final class Answer {
  private static final int REQUEST_CANCELLED = -32800;

  private final Object id;
  private final CompletableFuture<Object> result;
  private final CompletableFuture<Boolean> delivered = new CompletableFuture<>();
  private volatile String interruption = "The wait was ended";
  private volatile boolean isWithdrawn;

  private Answer(Object id, CompletableFuture<Object> result) {
    this.id = id;
    this.result = result;
  }

  /** Runs a request with the tools that the server offers and the caller's token allows. */
  static Answer to(
      ServerSettings settings, Caller caller, Object id, String method, @Nullable Object params) {
    ToolSelection tools = caller.tools().map(settings.tools()::intersect).orElse(settings.tools());
    Catalogue offered = Catalogue.of(settings.board(), tools);
    Catalogue catalogue = caller.agentId().map(offered::pinnedTo).orElse(offered);
    try {
      if (method.equals(McpSchema.METHOD_RESOURCES_READ)) {
        checkMayReadTasks(caller);
      }
      return new Answer(id, Protocol.of(catalogue, caller::stillStands).answer(method, params));
    } catch (McpError e) {
      return new Answer(id, CompletableFuture.failedFuture(e));
    }
  }

  /** Resources show any task, which a token made only to delegate over A2A must not see. */
  private static void checkMayReadTasks(Caller caller) {
    if (!caller.mayUse("status") && !caller.mayUse("show_task")) {
      throw McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
          .message("Reading resources takes a token with status or show_task; ask the operator.")
          .build();
    }
  }

  Object id() {
    return id;
  }

  boolean isWaiting() {
    return !result.isDone();
  }

  /** The response of a call that is not waiting. */
  JSONRPCResponse response() {
    return result.handle(this::responseOf).join();
  }

  /** Hands on the response when there is one, unless it was withdrawn; then runs the end. */
  void deliver(Consumer<JSONRPCResponse> client, Runnable end) {
    var unused =
        result.whenComplete(
            (value, failure) -> {
              try {
                if (value != null || !isWithdrawn) {
                  client.accept(responseOf(value, failure));
                }
                end.run();
              } finally {
                delivered.complete(true);
              }
            });
  }

  /** The client wants no answer any more. A wait ends and claims nothing. */
  void withdraw() {
    isWithdrawn = true;
    result.cancel(false);
  }

  /** Ends a wait that is being delivered, and returns once the client has been told the outcome. */
  void interrupt(String reason) {
    interruption = reason;
    result.cancel(false);
    delivered.join();
  }

  private JSONRPCResponse responseOf(@Nullable Object value, @Nullable Throwable failure) {
    if (value != null) {
      return JSONRPCResponse.result(id, value);
    }
    return JSONRPCResponse.error(
        id,
        failure instanceof McpError error
            ? error.getJsonRpcError()
            : new JSONRPCError(REQUEST_CANCELLED, interruption + ". Nothing was claimed.", null));
  }
}
