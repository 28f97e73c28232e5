package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a server was started with.
 *
 * @param tools the MCP tools on offer
 * @param token the operator's token
 * @param uri where the server listens, with a slash at the end
 * @param publicUrl where callers reach it through a proxy, with a slash at the end
 * @param webhookHosts where A2A push notifications may go
 * @param deadline for a request's body to arrive, and for the last call of a batch to start
 */
public record ServerSettings(
    Board board,
    ToolSelection tools,
    @Nullable String token,
    URI uri,
    @Nullable URI publicUrl,
    List<String> allowedHosts,
    List<String> webhookHosts,
    Consumer<String> warnings,
    Duration deadline) {
  /** Leaves the token out. */
  @Override
  public String toString() {
    return uri.toString();
  }
}
