package dev.agentlaunchpad.board.mcp.internal.protocol;

import static dev.agentlaunchpad.board.internal.Json.object;

import dev.agentlaunchpad.board.internal.Json;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.spec.McpError;
import java.util.List;
import java.util.Map;

/** How revision 2026-07-28 differs: there is no handshake, and each message describes itself. */
public final class ModernRevision {
  static final String VERSION = "2026-07-28";

  private ModernRevision() {}

  public static boolean isUsedBy(Map<?, ?> params) {
    return params.get("_meta") instanceof Map<?, ?> meta
        && meta.containsKey(MetaKeys.PROTOCOL_VERSION);
  }

  /** Refuses a request of another version, or without what this one requires. */
  public static void check(Map<?, ?> params) {
    Map<?, ?> meta = params.get("_meta") instanceof Map<?, ?> given ? given : Map.of();
    if (!(meta.get(MetaKeys.PROTOCOL_VERSION) instanceof String version)) {
      throw Methods.invalid("params._meta needs " + MetaKeys.PROTOCOL_VERSION + ", a string.");
    }
    if (!version.equals(VERSION)) {
      throw McpError.builder(ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION)
          .message("Unsupported protocol version; use " + VERSION + ", or send initialize.")
          .data(object("supported", List.of(VERSION), "requested", version))
          .build();
    }
    if (!(meta.get(MetaKeys.CLIENT_CAPABILITIES) instanceof Map)) {
      throw Methods.invalid("params._meta needs " + MetaKeys.CLIENT_CAPABILITIES + ", an object.");
    }
  }

  /** Adds what every result carries. */
  static Map<String, Object> complete(Map<String, Object> result) {
    Object meta = object(MetaKeys.SERVER_INFO, Handshake.write(Methods.SERVER));
    return Json.with(result, "resultType", "complete", "_meta", meta);
  }

  /** The board changes all the time, and what is listed depends on the caller's token. */
  static Map<String, Object> uncached(Map<String, Object> result) {
    return complete(Json.with(result, "ttlMs", 0, "cacheScope", "private"));
  }
}
