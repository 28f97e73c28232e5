package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest extends ServerFixture {
  private static final String CLAIM = call("claim", "{'task_id':'parser','agent_id':'agent-1'}");
  private static final String STATUS = call("status", "{'task_id':'parser'}");
  private static final String NOTIFICATION =
      "{'jsonrpc':'2.0','method':'notifications/initialized'}";

  @BeforeEach
  void serve() {
    add("parser");
    start();
  }

  private static String batch(String... messages) {
    return "[" + String.join(",", messages) + "]";
  }

  @Test
  void eachRequestIsAnsweredInOrder() throws Exception {
    HttpResponse<String> reply = send(post("/mcp", batch(CLAIM, NOTIFICATION, STATUS, "7")));

    assertThat(reply.statusCode()).isEqualTo(200);
    assertThat(at(reply.body(), "1.result.content.0.text")).asString().contains("agent-1");
    assertThat(at(reply.body(), "2.error.code")).isEqualTo(-32600.0);
  }

  @Test
  void notificationsAloneAreAccepted() throws Exception {
    HttpResponse<String> reply =
        send(post("/mcp", batch(NOTIFICATION), "MCP-Protocol-Version", "2025-03-26"));

    assertThat(reply.statusCode()).isEqualTo(202);
    assertThat(reply.body()).isEmpty();
  }

  @Test
  void withCallsThatWaitTheAnswerIsAStreamThatEndsAfterTheLast() throws Exception {
    board.claim("parser", "holder");
    Events stream = open(post("/mcp", batch(waitAs("agent-1"), PING, waitAs("agent-2"))));
    assertThat(at(stream.next(), "id")).isEqualTo(1.0);

    for (String task : List.of("lexer", "docs")) {
      add(task);
      assertThat(inPayload(stream.next(), "task.id")).isEqualTo(task);
    }

    assertThat(stream.next()).isNull();
  }

  @Test
  void overSseEachResponseIsAnEvent() throws Exception {
    try (Events stream = open(to("/sse"))) {
      assertThat(status(post(stream.next(), batch(CLAIM, STATUS)))).isEqualTo(202);

      assertThat(inPayload(stream.next(), "agent_id")).isEqualTo("agent-1");
      assertThat(inPayload(stream.next(), "claimed_by")).isEqualTo("agent-1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-06-18", "2025-11-25", "2026-07-28"})
  void laterRevisionsHaveNone(String version) throws Exception {
    assertRefused(send(post("/mcp", batch(CLAIM), "MCP-Protocol-Version", version)), "2025-03-26");
  }

  @Test
  void theHandshakeMayNotBePartOfOne() throws Exception {
    assertRefused(send(post("/mcp", batch(CLAIM, INITIALIZE))), "initialize");
  }

  @Test
  void oneThatIsTooLongIsRefusedWhole() throws Exception {
    String[] claims = Collections.nCopies(101, CLAIM).toArray(String[]::new);

    assertRefused(send(post("/mcp", batch(claims))), "1 to 100");
  }

  @Test
  void itsContentTypeIsCheckedToo() throws Exception {
    assertThat(status(post("/mcp", batch(CLAIM)).setHeader("Content-Type", "text/plain")))
        .isEqualTo(415);
    assertThat(board.status("parser").lease()).isNull();
  }

  private void assertRefused(HttpResponse<String> reply, String cause) throws Exception {
    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(at(reply.body(), "error.message")).asString().contains(cause);
    assertThat(board.status("parser").lease()).isNull();
  }
}
