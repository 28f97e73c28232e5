package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.internal.LruCache;
import java.util.Map;
import java.util.UUID;
import okio.ByteString;

/**
 * The sessions of Streamable HTTP. A session only tells whose request a cancellation means, so the
 * server keeps nothing for it: none has to be evicted, and each outlives a restart. An id grants
 * nothing, as every request is judged by its own token, and it names its owner.
 */
final class SessionIds {
  private static final int RANDOM_PART = 36;

  private final Map<String, Boolean> ended = LruCache.of(10_000);

  String begin(Caller caller) {
    return ownedBy(caller, UUID.randomUUID().toString());
  }

  boolean isOpenTo(Caller caller, String id) {
    return id.length() > RANDOM_PART
        && id.equals(ownedBy(caller, id.substring(0, RANDOM_PART)))
        && !ended.getOrDefault(id, false);
  }

  void end(String id) {
    ended.put(id, true);
  }

  private static String ownedBy(Caller caller, String random) {
    ByteString owner = ByteString.encodeUtf8(random + caller.agentId().orElse("")).sha256();
    return random + "-" + owner.substring(0, 8).hex();
  }
}
