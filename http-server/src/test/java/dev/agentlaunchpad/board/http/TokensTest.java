package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import okio.ByteString;
import org.junit.jupiter.api.Test;

class TokensTest extends ServerFixture {
  private static final String LIST = "{'jsonrpc':'2.0','id':1,'method':'tools/list'}";

  @Test
  void onlyHealthAndTheCardAreOpenWithoutTheToken() throws Exception {
    start(builder -> builder.token(TOKEN + "\n"));

    assertThat(send(to("/healthz")).body()).isEqualTo("{\"status\":\"ok\"}");
    assertThat(status(to("/.well-known/agent-card.json"))).isEqualTo(200);
    for (String path : List.of("/", "/mcp", "/sse", "/a2a", "/tasks", "/healthz/x", "/other")) {
      assertThat(status(to(path))).as(path).isEqualTo(401);
    }
    assertThat(status(post("/mcp", PING, bearer(TOKEN + "x")))).isEqualTo(401);
    assertThat(status(post("/mcp", PING, "Authorization", "bearer " + TOKEN))).isEqualTo(200);
  }

  @Test
  void aHolderActsOnlyAsItsAgent() throws Exception {
    add("parser");
    String[] holder = bearer(board.tokens().add("agent-1", "core"));
    start();
    String claim = call("claim", "{'task_id':'parser','agent_id':'agent-2'}");

    assertThat(inPayload(send(post("/mcp", claim, holder)).body(), "error.code"))
        .isEqualTo("FORBIDDEN");
    assertThat(board.status("parser").status()).isEqualTo(Status.OPEN);
    assertThat(inPayload(send(post("/mcp", claim.replace("-2", "-1"), holder)).body(), "agent_id"))
        .isEqualTo("agent-1");
  }

  @Test
  void aHolderGetsItsSetAndNoMoreThanTheServerOffers() throws Exception {
    String[] narrow = bearer(board.tokens().add("agent-1", "core"));
    String[] wide = bearer(board.tokens().add("agent-2", "admin"));
    start();

    assertThat((List<?>) at(send(post("/mcp", LIST, narrow)).body(), "result.tools")).hasSize(4);
    assertThat(send(post("/mcp", waitAs("agent-1"), narrow)).body()).contains("not offered");
    assertThat(send(post("/mcp", LIST, wide)).body())
        .contains("\"claim_next\"")
        .doesNotContain("\"reset\"");
    assertThat(send(post("/mcp", call("reset", "{}"), wide)).body()).contains("not offered");
  }

  @Test
  void noHolderReachesTheServersOwnFiles() throws Exception {
    String[] holder = bearer(board.tokens().add("agent-1", "all,task_log"));
    start(builder -> builder.token(TOKEN).tools(ToolSelection.parse("all")));

    for (String tool : List.of("task_log", "task_diff", "clean")) {
      assertThat(send(post("/mcp", LIST, bearer(TOKEN))).body()).contains('"' + tool + '"');
      assertThat(send(post("/mcp", call(tool, "{}"), holder)).body()).contains("not offered");
    }
  }

  @Test
  void resourcesAreOnlyForATokenThatMayReadTasks() throws Exception {
    add("parser");
    String[] worker = bearer(board.tokens().add("agent-1", "core"));
    String[] delegator = bearer(board.tokens().add("delegator", "add_tasks,cancel"));
    start();
    String read =
        "{'jsonrpc':'2.0','id':1,'method':'resources/read','params':{'uri':'taskboard://task/parser'}}";

    assertThat(send(post("/mcp", read, worker)).body()).contains("Tâche");
    assertThat(at(send(post("/mcp", read, delegator)).body(), "error.code")).isEqualTo(-32602.0);
  }

  @Test
  void nobodyRidesAnothersSession() throws Exception {
    String[] holder = bearer(board.tokens().add("agent-1", "core"));
    start(builder -> builder.token(TOKEN));
    String session = beginSession(bearer(TOKEN));

    assertThat(status(post("/mcp", PING, holder).header("Mcp-Session-Id", session))).isEqualTo(404);
    assertThat(status(to("/mcp", holder).header("Mcp-Session-Id", session).DELETE()))
        .isEqualTo(404);
    try (Events stream = open(to("/sse", bearer(TOKEN)))) {
      String messages = stream.next();
      assertThat(status(post(messages, PING, holder))).isEqualTo(404);
      assertThat(status(post(messages, PING, bearer(TOKEN)))).isEqualTo(200);
    }
  }

  @Test
  void aRevokedTokenStopsAtOnceAndItsStreamEnds() throws Exception {
    String[] holder = bearer(board.tokens().add("agent-1", "core"));
    start();
    Events stream = open(to("/sse", holder));
    String messages = stream.next();

    board.tokens().revoke("agent-1");

    assertThat(status(post("/mcp", PING, holder))).isEqualTo(401);
    assertThat(status(post(messages, PING, holder))).isEqualTo(401);
    assertThat(stream.next()).isNull();
  }

  @Test
  void theFirstAgentTokenClosesAnOpenServerForAsLongAsItRuns() throws Exception {
    start();
    Events stream = open(to("/sse"));
    assertThat(status(post(stream.next(), PING))).isEqualTo(200);
    stream.next();

    board.tokens().add("agent-1", "core");
    assertThat(status(post("/mcp", PING))).isEqualTo(401);
    assertThat(stream.next()).isNull();

    board.tokens().revoke("agent-1");
    assertThat(status(post("/mcp", PING))).isEqualTo(401);
  }

  @Test
  void aBrowserTradesTheTokenForACookieThatOnlyTheWebBoardTakes() throws Exception {
    start(builder -> builder.token(TOKEN));
    assertThat(send(to("/")).body()).contains("<form");
    assertThat(signIn("wrong").headers().firstValue("Set-Cookie")).isEmpty();

    HttpResponse<String> signedIn = signIn(TOKEN);

    assertThat(signedIn.headers().firstValue("Location")).hasValue("./?q=parser");
    assertThat(signedIn.headers().firstValue("Set-Cookie").orElseThrow())
        .contains("HttpOnly", "SameSite=Lax")
        .doesNotContain(TOKEN);
    assertThat(status(to("/", cookieOf(signedIn)))).isEqualTo(200);
    assertThat(status(post("/mcp", PING, cookieOf(signedIn)))).isEqualTo(401);
    assertThat(status(to("/tasks", cookieOf(signedIn)))).isEqualTo(401);
  }

  @Test
  void aCookieEndsWithItsToken() throws Exception {
    String token = board.tokens().add("reviewer", "planner");
    start();
    String[] cookie = cookieOf(signIn(token));
    assertThat(status(to("/", cookie))).isEqualTo(200);

    board.tokens().revoke("reviewer");

    assertThat(status(to("/", cookie))).isEqualTo(401);
  }

  @Test
  void aCopyOfACookieIsWorthlessAfterSigningOut() throws Exception {
    start(builder -> builder.token(TOKEN));
    String[] cookie = cookieOf(signIn(TOKEN));

    assertThat(status(post("/sign-out", "", cookie))).isEqualTo(200);

    assertThat(status(to("/", cookie))).isEqualTo(401);
  }

  @Test
  void theBoardKeepsNeitherTheCookieNorTheToken() throws Exception {
    start(builder -> builder.token(TOKEN));

    String cookie = cookieOf(signIn(TOKEN))[1];

    assertThat(board.sideTable("web-sessions").entries())
        .hasSize(1)
        .asString()
        .doesNotContain(
            cookie.substring(cookie.indexOf('=') + 1), TOKEN, ByteString.encodeUtf8(TOKEN).hex());
  }

  @Test
  void aRefusalBeforeTheBodyHasComeSaysThatTheConnectionEnds() throws Exception {
    start(builder -> builder.token(TOKEN));

    Socket socket = sendRaw(RAW_POST + "Content-Length: 2\r\n\r\n");

    assertThat(lines(socket).lines().takeWhile(line -> !line.isEmpty()))
        .contains("HTTP/1.1 401 Unauthorized", "Connection: close");
  }

  private HttpResponse<String> signIn(String token) throws Exception {
    return send(
        to("/?q=parser", "Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString("token=" + token)));
  }

  private static String[] cookieOf(HttpResponse<String> response) {
    String cookie = response.headers().firstValue("Set-Cookie").orElseThrow();
    return new String[] {"Cookie", cookie.substring(0, cookie.indexOf(';'))};
  }
}
