package dev.agentlaunchpad.board.mcp.internal.protocol;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which JSON-RPC batches are taken, on any transport. */
public final class Batches {
  /** The one revision of MCP that has batches. */
  public static final String REVISION = "2025-03-26";

  /** Every reply of a batch is held until the last is there. */
  private static final int MOST_MESSAGES = 100;

  private Batches() {}

  /** Why this batch is refused as a whole, if it is. */
  public static Optional<String> objection(List<?> batch, @Nullable String revision) {
    if (!REVISION.equals(revision)) {
      return Optional.of("Only revision " + REVISION + " has batches; send each message alone.");
    }
    if (batch.isEmpty() || batch.size() > MOST_MESSAGES) {
      return Optional.of(
          "A batch has 1 to " + MOST_MESSAGES + " messages, not " + batch.size() + ".");
    }
    boolean hasHandshake =
        batch.stream()
            .anyMatch(it -> it instanceof Map<?, ?> map && "initialize".equals(map.get("method")));
    return hasHandshake ? Optional.of("Send initialize alone, not in a batch.") : Optional.empty();
  }
}
