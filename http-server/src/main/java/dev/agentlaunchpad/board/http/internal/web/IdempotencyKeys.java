package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import okio.ByteString;

/** The keys of the latest requests. The board keeps them, as a restart is what loses a reply. */
final class IdempotencyKeys {
  private static final int KEPT = 200;

  private IdempotencyKeys() {}

  /** Makes the write in one transaction with its key, unless that key has been seen. */
  static Object once(Board board, String key, Supplier<Object> write) {
    String entry = ByteString.encodeUtf8(key).sha256().substring(0, 8).hex() + " ";
    AtomicReference<Object> reply = new AtomicReference<>();
    board
        .sideTable("web-requests")
        .update(
            "latest",
            stored -> {
              boolean isRepeated = stored.orElse("").contains(entry);
              reply.set(isRepeated ? Map.of("repeated", true) : write.get());
              String keys = isRepeated ? stored.get() : entry + stored.orElse("");
              return Optional.of(keys.substring(0, Math.min(keys.length(), KEPT * entry.length())));
            });
    return requireNonNull(reply.get());
  }
}
