package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModernRevisionTest extends BoardFixture {
  private static final String META =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
          + "'io.modelcontextprotocol/clientCapabilities':{}}";

  private PipeClient client;

  @BeforeEach
  void connect() throws IOException {
    addPlan();
    client = new PipeClient();
    var unused = client.serve(board, "worker");
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
  }

  @Test
  void discoveryNeedsNoHandshake() throws IOException {
    Tree result = ask("server/discover", META).at("result");

    assertThat(result.get("supportedVersions")).isEqualTo(List.of("2026-07-28"));
    assertThat(result.at("capabilities").map()).containsOnlyKeys("tools", "resources", "prompts");
    assertThat(result.text("instructions")).contains("claim_next");
    assertThat(result.at("_meta").toString()).contains("serverInfo", "taskboard");
  }

  @Test
  void listingsSayThatTheyAreNotToBeCached() throws IOException {
    for (String method : List.of("tools/list", "resources/list", "resources/templates/list")) {
      assertThat(ask(method, META).at("result").map())
          .containsEntry("resultType", "complete")
          .containsEntry("ttlMs", 0L)
          .containsEntry("cacheScope", "private");
    }
  }

  @Test
  void eachRequestIsAnsweredInItsOwnRevision() throws IOException {
    String claim = "'name':'claim','arguments':{'task_id':'parser','agent_id':'agent-1'}";
    client.send(
        PipeClient.request(1, "tools/call", "{" + claim + "," + META + "}"),
        PipeClient.request(2, "tools/call", "{" + claim + "}"));

    Tree modern = client.receive();
    assertThat(modern.get("result.resultType")).isEqualTo("complete");
    assertThat(payload(modern).get("task_id")).isEqualTo("parser");
    assertThat(client.receive().at("result").map()).containsOnlyKeys("content", "isError");
  }

  @Test
  void anUnknownVersionIsToldTheSupportedOneAndChangesNothing() throws IOException {
    String claim = "'name':'claim','arguments':{'task_id':'parser','agent_id':'agent-1'},";
    Tree error = ask("tools/call", claim + META.replace("2026", "2031")).at("error");

    assertThat(error.get("code")).isEqualTo(-32022L);
    assertThat(error.at("data"))
        .isEqualTo(Tree.json("{'supported':['2026-07-28'],'requested':'2031-07-28'}"));
    assertThat(board.status("parser").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void errorsHaveThisRevisionsCodes() throws IOException {
    assertThat(ask("ping", META).get("error.code")).isEqualTo(-32601L);
    assertThat(ask("resources/read", "'uri':'taskboard://task/none'," + META).get("error.code"))
        .isEqualTo(-32602L);
    assertThat(ask("tools/list", META.replace("clientCapabilities", "other")).text("error.message"))
        .contains("clientCapabilities");
  }

  @Test
  void workFoundForACallerWhoIsGoneGoesBack() {
    board.claim("parser", "agent-1");
    board.planner().cancel("lexer", null);
    Protocol protocol =
        Protocol.of(Catalogue.of(board, ToolSelection.parse("worker")), () -> false);
    Map<String, ?> arguments = Map.of("agent_id", "agent-2", "wait_seconds", 30);
    CompletableFuture<Object> wait =
        protocol.answer("tools/call", Map.of("name", "claim_next", "arguments", arguments));

    board.worker("agent-1").release("parser", null);

    assertThatThrownBy(() -> wait.get(20, TimeUnit.SECONDS))
        .isInstanceOf(CancellationException.class);
    assertThat(board.status("parser").status()).isEqualTo(Status.OPEN);
  }

  private Tree ask(String method, String members) throws IOException {
    return client.ask(PipeClient.request(1, method, "{" + members + "}"));
  }
}
