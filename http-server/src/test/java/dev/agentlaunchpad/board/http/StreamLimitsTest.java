package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import java.net.Socket;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StreamLimitsTest extends ServerFixture {
  private static final String OPEN = "GET /sse HTTP/1.0\r\nHost: localhost\r\n\r\n";

  @Test
  void pastTheCapAStreamIsRefusedWhileCallsGoOn() throws Exception {
    // Without a token, each new connection costs a read of the machine's whole table of sockets.
    start(builder -> builder.token(TOKEN));
    String[] access = bearer(TOKEN);
    String open = OPEN.replace("Host:", String.join(": ", access) + "\r\nHost:");
    for (int n = 0; n < 2_000; n++) {
      assertThat(statusLine(sendRaw(open))).contains("200");
    }

    assertThat(send(to("/sse", access)).body()).contains("limit of 2000");
    assertThat(status(post("/mcp", waitAs("agent-1"), access))).isEqualTo(503);
    add("parser");
    assertThat(inPayload(send(post("/mcp", waitAs("agent-2"), access)).body(), "task.id"))
        .isEqualTo("parser");
  }

  @Test
  void aClientThatStopsReadingIsDropped() throws Exception {
    board
        .planner()
        .addTasks(
            IntStream.range(0, 250)
                .mapToObj(n -> TaskSpec.builder("x".repeat(4_000)).build())
                .toList());
    start();
    Socket stream = sendRaw(OPEN);
    String messages = endpointOf(stream);

    int megabytes = 0;
    while (megabytes < 100 && status(post(messages, call("list_tasks", "{}"))) == 200) {
      megabytes++;
    }

    assertThat(megabytes).isBetween(4, 99);
    assertThat(status(post(messages, PING))).isEqualTo(404);
  }
}
