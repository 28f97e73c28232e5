package dev.agentlaunchpad.board.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBodiesTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/sse", "/a2a", "/a2a/message:send", "/ui/actions/comment", "/"})
  void slowBodiesHoldNoThread(String route) throws Exception {
    start();
    String path = route.equals("/sse") ? openSse() : route;
    String type = route.equals("/") ? "application/x-www-form-urlencoded" : "application/json";
    int threads = Thread.activeCount();

    for (int n = 0; n < 100; n++) {
      String head = "Content-Type: " + type + "\r\nExpect: 100-continue\r\n";
      Socket slow = sendRaw(head(path, head + "Content-Length: 1000\r\n"));
      assertThat(statusLine(slow)).contains("100");
      slow.getOutputStream().write('{');
    }

    assertThat(status(post("/mcp", PING))).isEqualTo(200);
    assertThat(Thread.activeCount()).isLessThan(threads + 50);
  }

  @Test
  void aBodyThatMissesTheDeadlineIsRefused() throws IOException {
    start(builder -> builder.deadline(Duration.ofSeconds(1)));

    Socket slow = sendRaw(RAW_POST + "Content-Length: 1000\r\n\r\n{");

    assertThat(all(slow)).contains(" 408 ", "did not arrive within 1 s");
  }

  @Test
  void aWaitOutlastsTheDeadlineForItsBody() throws Exception {
    start(builder -> builder.deadline(Duration.ofSeconds(1)));
    String wait = call("claim_next", "{'agent_id':'agent-1','wait_seconds':1.5}");

    assertThat(inPayload(open(post("/mcp", wait)).next(), "reason")).isNotNull();
  }

  @Test
  void aBodyThatIsCutShortIsNotRun() throws IOException {
    add("parser");
    start();
    String body = call("claim", "{'task_id':'parser','agent_id':'agent-1'}").replace('\'', '"');

    Socket cut = sendRaw(RAW_POST + "Content-Length: 1000\r\n\r\n" + body);
    cut.shutdownOutput();

    assertThat(all(cut)).contains(" 400 ");
    assertThat(board.status("parser").lease()).isNull();
  }

  @Test
  void aCallerWithoutATokenIsRefusedBeforeItsBody() throws IOException {
    start(builder -> builder.token(TOKEN));

    assertThat(statusLine(sendRaw(RAW_POST + "Content-Length: 1000\r\n\r\n"))).contains("401");
  }

  @Test
  void theSignInFormHasASmallLimit() throws IOException {
    start(builder -> builder.token(TOKEN));

    assertThat(statusLine(sendRaw(head("/", "Content-Length: 9000\r\n")))).contains("413");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "token=%", "token=%zz", "token=%ff"})
  void aMalformedSignInGetsTheFormAgain(String form) throws Exception {
    start(builder -> builder.token(TOKEN));

    assertThat(send(to("/").POST(BodyPublishers.ofString(form))).body()).contains("not valid");
  }

  @Test
  void aMessageIsReadInTheCharsetThatItDeclares() throws Exception {
    add("tâche");
    start();
    String body = call("status", "{'task_id':'tâche'}").replace('\'', '"');

    String reply =
        send(post("/mcp", "")
                .setHeader("Content-Type", "application/json; charset=ISO-8859-1")
                .POST(BodyPublishers.ofString(body, ISO_8859_1)))
            .body();

    assertThat(inPayload(reply, "id")).isEqualTo("tâche");
  }

  private String openSse() throws IOException {
    return endpointOf(sendRaw("GET /sse HTTP/1.0\r\nHost: localhost\r\n\r\n"));
  }

  private static String head(String path, String headers) {
    return "POST %s HTTP/1.1\r\nHost: localhost\r\nTaskboard-Page: 1\r\n%s\r\n"
        .formatted(path, headers);
  }

  private static String all(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }
}
