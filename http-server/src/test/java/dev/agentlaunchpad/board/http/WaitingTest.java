package dev.agentlaunchpad.board.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WaitingTest extends ServerFixture {
  private static final String CANCEL =
      "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':7}}";

  @Test
  void moreWaitersThanThreadsAreAllServed() throws Exception {
    start();
    List<Events> waiters = new ArrayList<>();
    for (int n = 0; n < 100; n++) {
      waiters.add(open(post("/mcp", waitAs("agent-" + n))));
    }
    assertThat(status(post("/mcp", PING))).isEqualTo(200);

    for (int n = 0; n < 100; n++) {
      add("T" + n);
    }

    List<Object> claimed = new ArrayList<>();
    for (Events waiter : waiters) {
      claimed.add(inPayload(waiter.next(), "task.id"));
      assertThat(waiter.next()).isNull();
    }
    assertThat(claimed).doesNotContainNull().doesNotHaveDuplicates();
  }

  @Test
  void aCancellationEndsOnlyItsOwnSessionsWait() throws Exception {
    start();
    String[] first = {"Mcp-Session-Id", beginSession()};
    Events cancelled = open(post("/mcp", waitAs("agent-1"), first));
    Events other = open(post("/mcp", waitAs("agent-2"), "Mcp-Session-Id", beginSession()));

    assertThat(status(post("/mcp", CANCEL, first))).isEqualTo(202);
    assertThat(cancelled.next()).isNull();
    add("parser");

    assertThat(inPayload(other.next(), "task.id")).isEqualTo("parser");
  }

  @Test
  void aWaitOverSseHoldsUpNoOtherCallAndCanBeCancelled() throws Exception {
    start();
    try (Events stream = open(to("/sse"))) {
      String messages = stream.next();
      send(post(messages, waitAs("agent-1")));
      send(post(messages, PING));
      assertThat(at(stream.next(), "id")).isEqualTo(1.0);
      send(post(messages, CANCEL));

      assertTheNextWaiterGetsTheWork();
    }
  }

  @Test
  void aWaiterThatHangsUpClaimsNothing() throws Exception {
    start();
    String body = waitAs("agent-1").replace('\'', '"');
    Socket waiter = sendRaw(head(body) + body);
    assertThat(statusLine(waiter)).contains("200");

    hangUp(waiter);

    assertTheNextWaiterGetsTheWork();
  }

  @Test
  void closingAnSseStreamEndsItsWaitsAndItsSession() throws Exception {
    start();
    Socket stream = sendRaw("GET /sse HTTP/1.0\r\nHost: localhost\r\n\r\n");
    String messages = endpointOf(stream);
    assertThat(status(post(messages, waitAs("agent-1")))).isEqualTo(200);

    hangUp(stream);

    assertTheNextWaiterGetsTheWork();
    assertThat(status(post(messages, PING))).isEqualTo(404);
  }

  @Test
  void aWaiterWhoseTokenIsRevokedKeepsNothing() throws Exception {
    String token = board.tokens().add("agent-1", "worker");
    start();
    Events waiter = open(post("/mcp", waitAs("agent-1"), bearer(token)));

    board.tokens().revoke("agent-1");
    add("parser");

    assertThat(String.valueOf(waiter.next())).doesNotContain("parser");
    assertThat(board.status("parser").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void stoppingTellsWaitersThatNothingWasClaimed() throws Exception {
    start();
    Events waiter = open(post("/mcp", waitAs("agent-1")));
    Events stream = open(to("/sse"));
    send(post(stream.next(), waitAs("agent-2")));

    server.close();

    for (Events events : List.of(waiter, stream)) {
      assertThat(at(events.next(), "error.message"))
          .isEqualTo("The server is stopping. Nothing was claimed.");
      assertThat(events.next()).isNull();
    }
  }

  @Test
  void stoppingFinishesACallInFlight() throws Exception {
    add("parser");
    start();
    Events stream = open(to("/sse"));
    stream.next();
    String body = call("claim", "{'task_id':'parser','agent_id':'agent-1'}").replace('\'', '"');
    Socket call = sendRaw(head(body).replace("\r\n\r\n", "\r\nExpect: 100-continue\r\n\r\n"));
    assertThat(statusLine(call)).contains("100");

    CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
    assertThat(stream.next()).isNull();
    call.getOutputStream().write(body.getBytes(UTF_8));

    assertThat(new String(call.getInputStream().readAllBytes(), UTF_8))
        .contains("lease_expires_at");
    stopped.join();
  }

  private static String head(String body) {
    return RAW_POST + "Content-Length: " + body.length() + "\r\n\r\n";
  }

  /** Returns once the server has closed its end too. */
  private static void hangUp(Socket socket) throws IOException {
    socket.shutdownOutput();
    socket.getInputStream().readAllBytes();
  }

  /** Waiters are served in order, so an earlier one that was still there would get it. */
  private void assertTheNextWaiterGetsTheWork() throws Exception {
    Events next = open(post("/mcp", waitAs("agent-2")));
    add("parser", "lexer");
    assertThat(inPayload(next.next(), "task.id")).isEqualTo("lexer");
    assertThat(board.status("parser").status()).isEqualTo(Status.OPEN);
  }
}
