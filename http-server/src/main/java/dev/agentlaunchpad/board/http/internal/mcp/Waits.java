package dev.agentlaunchpad.board.http.internal.mcp;

import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The calls that wait for work, by the session that may cancel them. */
final class Waits {
  static final String STOPPING = "The server is stopping";

  private static final int LIMIT = 2_000;

  private final Map<Answer, String> sessions = new ConcurrentHashMap<>();

  /** Keeps the wait until its response has gone to the client, and then runs the end. */
  void add(String session, Answer wait, Consumer<JSONRPCResponse> client, Runnable end) {
    sessions.put(wait, session);
    wait.deliver(
        client,
        () -> {
          sessions.remove(wait);
          end.run();
        });
    if (sessions.size() > LIMIT) {
      wait.interrupt("The limit of " + LIMIT + " waiting calls is reached");
    }
  }

  List<Answer> of(String session) {
    return sessions.entrySet().stream()
        .filter(entry -> entry.getValue().equals(session))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Acts on a cancellation. No other notification means anything to this server. */
  void onNotification(String session, JSONRPCNotification notification) {
    if (notification.method().equals("notifications/cancelled")
        && notification.params() instanceof Map<?, ?> params) {
      of(session).stream()
          .filter(wait -> wait.id().equals(params.get("requestId")))
          .forEach(Answer::withdraw);
    }
  }
}
