package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server whose changes hang, as they do behind a frozen writer or a slow repository check. */
class StallTest extends ServerFixture {
  private static final String CLAIM = call("claim_next", "{'agent_id':'agent-1'}");

  private final Semaphore stalled = new Semaphore(0);
  private final CompletableFuture<Void> thaw = new CompletableFuture<>();

  @BeforeEach
  void freezeWorkers() {
    add("parser");
    Board real = board;
    board =
        (Board)
            Proxy.newProxyInstance(
                Board.class.getClassLoader(),
                new Class<?>[] {Board.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("worker")) {
                    stalled.release();
                    thaw.join();
                  }
                  try {
                    return method.invoke(real, arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                });
  }

  @AfterEach
  void thaw() {
    thaw.complete(null);
  }

  /** Returns once every call has reached the board, where its deadline runs. */
  private List<Socket> stall(int count) throws Exception {
    String body = CLAIM.replace('\'', '"');
    List<Socket> calls = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      calls.add(sendRaw(RAW_POST + "Content-Length: " + body.length() + "\r\n\r\n" + body));
    }
    stalled.acquire(count);
    return calls;
  }

  @Test
  void whatNeedsNoLockIsAnsweredBesideManyStalledCalls() throws Exception {
    start();
    stall(200);

    assertThat(status(to("/healthz"))).isEqualTo(200);
    assertThat(status(post("/mcp", PING))).isEqualTo(200);
    assertThat(inPayload(send(post("/mcp", call("status", "{'task_id':'parser'}"))).body(), "id"))
        .isEqualTo("parser");
  }

  @Test
  void stalledCallsGoOnAfterTheThaw() throws Exception {
    start();
    List<Socket> calls = stall(100);

    thaw();

    for (Socket call : calls) {
      assertThat(statusLine(call)).contains("200");
    }
  }

  @Test
  void pastTheLimitOnlyPingsAndHealthChecksAreServed() throws Exception {
    start();
    Events stream = open(to("/sse"));
    String messages = stream.next();
    // The last come one by one, as a request that is still being read counts too.
    stall(900);
    for (int n = 0; n < 100; n++) {
      stall(1);
    }

    HttpResponse<String> refused = send(post("/mcp", CLAIM));

    assertThat(refused.statusCode()).isEqualTo(503);
    assertThat(refused.headers().firstValue("Retry-After")).isPresent();
    assertThat(status(to("/healthz"))).isEqualTo(200);
    assertThat(status(post("/mcp", PING))).isEqualTo(200);
    assertThat(status(post(messages, PING))).isEqualTo(200);
  }

  @Test
  void theCallsOfABatchShareOneDeadline() throws Exception {
    start(builder -> builder.deadline(Duration.ofSeconds(1)));
    String batch = "[" + CLAIM + "," + CLAIM + "]";
    var reply = HTTP.sendAsync(post("/mcp", batch).build(), BodyHandlers.ofString());
    stalled.acquire();

    Thread.sleep(1_100);
    thaw();

    assertThat(at(reply.join().body(), "0.result.isError")).isEqualTo(false);
    assertThat(at(reply.join().body(), "1.error.message")).asString().startsWith("Not run");
  }
}
