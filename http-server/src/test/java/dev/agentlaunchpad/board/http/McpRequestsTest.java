package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McpRequestsTest extends ServerFixture {
  private static final String MODERN_LIST =
      "{'jsonrpc':'2.0','id':1,'method':'tools/list','params':{'_meta':{"
          + "'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
          + "'io.modelcontextprotocol/clientCapabilities':{}}}}";

  @BeforeEach
  void serve() {
    start();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
  void eachEarlierRevisionIsAgreedTo(String version) throws Exception {
    String reply = send(post("/mcp", INITIALIZE.replace("2025-11-25", version))).body();

    assertThat(at(reply, "result.protocolVersion")).isEqualTo(version);
    assertThat(status(post("/mcp", PING, "MCP-Protocol-Version", version))).isEqualTo(200);
  }

  @Test
  void aModernRequestNeedsHeaderAndBodyToAgree() throws Exception {
    assertThat(at(send(modern(MODERN_LIST, "2026-07-28")).body(), "result.resultType"))
        .isEqualTo("complete");

    assertRefused(post("/mcp", MODERN_LIST), 400, -32020);
    assertRefused(modern(MODERN_LIST, "2031-07-28"), 400, -32020);
    assertRefused(modern(MODERN_LIST.replace("2026", "2031"), "2031-07-28"), 400, -32022);
    assertRefused(modern(PING.replace("ping", "tools/list"), "2026-07-28"), 400, -32602);
  }

  @Test
  void aModernRequestMayComeFromTheServersOwnOriginAlone() throws Exception {
    String own = "http://" + server.uri().getAuthority();

    assertThat(status(modern(MODERN_LIST, "2026-07-28").header("Origin", own))).isEqualTo(200);
    assertThat(status(modern(MODERN_LIST, "2026-07-28").header("Origin", "http://localhost:1")))
        .isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{bad", "{'jsonrpc':'2.0'", PING + " x"})
  void aBodyThatIsNotJsonIsAParseError(String body) throws Exception {
    assertRefused(post("/mcp", body), 400, -32700);
    assertRefused(modern(body, "2026-07-28"), 400, -32700);
    try (Events stream = open(to("/sse"))) {
      assertRefused(post(stream.next(), body), 400, -32700);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "[]", "{'jsonrpc':'2.0','id':null,'method':'ping'}"})
  void aMalformedMessageGetsAJsonRpcErrorWithoutATrace(String body) throws Exception {
    assertRefused(post("/mcp", body), 400, -32600);
    try (Events stream = open(to("/sse"))) {
      assertRefused(post(stream.next(), body), 400, -32600);
    }
  }

  @Test
  void aBodyPastTheLimitIsRefusedWhetherOrNotItsLengthIsKnown() throws Exception {
    int length = (16 << 20) + 1;

    assertThat(statusLine(sendRaw(RAW_POST + "Content-Length: " + length + "\r\n\r\n")))
        .contains("413");
    String chunk = Integer.toHexString(length) + "\r\n" + " ".repeat(length);
    assertThat(statusLine(sendRaw(RAW_POST + "Transfer-Encoding: chunked\r\n\r\n" + chunk)))
        .contains("413");
  }

  @Test
  void aSessionOutlivesARestartButNotItsDeletion() throws Exception {
    String[] session = {"Mcp-Session-Id", beginSession()};
    server.close();
    start();

    assertThat(status(post("/mcp", PING, session))).isEqualTo(200);
    assertThat(status(to("/mcp", session).DELETE())).isEqualTo(200);
    assertThat(status(post("/mcp", PING, session))).isEqualTo(404);
    assertThat(status(post("/mcp", PING, "Mcp-Session-Id", "made-up"))).isEqualTo(404);
  }

  @Test
  void theWrongEndpointNamesTheRightOne() throws Exception {
    assertThat(send(to("/mcp")).body()).contains("/sse");
    assertThat(send(post("/sse", INITIALIZE)).body()).contains("/mcp");
  }

  @Test
  void theMessageEndpointLiesUnderThePublicUrlsPath() throws Exception {
    server.close();
    start(
        builder ->
            builder.publicUrl(URI.create("https://board.example/team")).warnings(expected -> {}));
    try (Events stream = open(to("/sse"))) {
      assertThat(stream.next()).startsWith("/team/sse/");
    }
  }

  private HttpRequest.Builder modern(String json, String version) {
    return post("/mcp", json, "MCP-Protocol-Version", version, "Mcp-Method", "tools/list");
  }

  private static void assertRefused(HttpRequest.Builder request, int status, double code)
      throws Exception {
    HttpResponse<String> response = send(request);
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(at(response.body(), "error.code")).isEqualTo(code);
    assertThat(response.body()).doesNotContain("stackTrace");
  }
}
