package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SdkClientsTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientWorksABoardOverEitherTransport(boolean overSse) throws IOException {
    add("parser");
    start();
    try (McpSyncClient client = connect(overSse)) {
      assertThat(client.getServerInfo().name()).isEqualTo("taskboard");
      assertThat(client.listTools().tools())
          .extracting(Tool::name)
          .contains("claim_next")
          .doesNotContain("add_tasks");
      assertThat(at(use(client, "list_tasks", Map.of()), "tasks.0.title")).isEqualTo("Tâche 日本");
      assertThat(at(use(client, "claim", Map.of("task_id", 1)), "error.code"))
          .isEqualTo("INVALID_INPUT");
      assertThat(drain(client, "agent-1")).containsExactly("parser");
      assertThat(
              client
                  .readResource(ReadResourceRequest.builder("taskboard://task/parser").build())
                  .toString())
          .contains(HASH);
    }
  }

  @Test
  void theModernClientNeedsNoHandshake() {
    add("parser");
    start();
    var transport = HttpClientMcpTransport.builder(server.uri().resolve("/mcp")).build();
    var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport).build();

    assertThat(client.discover().supportedVersions()).containsExactly("2026-07-28");
    Map<String, Object> arguments = Map.of("agent_id", "agent-1", "wait_seconds", 5);
    assertThat(client.tool("claim_next").arguments(arguments).call().toString()).contains("parser");
    assertThat(board.status("parser").status()).isEqualTo(Status.CLAIMED);
  }

  private McpSyncClient connect(boolean overSse) {
    String base = server.uri().toString();
    Duration patience = Duration.ofSeconds(90);
    McpClientTransport transport =
        overSse
            ? HttpClientSseClientTransport.builder(base).build()
            : HttpClientStreamableHttpTransport.builder(base).build();
    McpSyncClient client =
        McpClient.sync(transport).requestTimeout(patience).initializationTimeout(patience).build();
    client.initialize();
    return client;
  }

  private static List<String> drain(McpSyncClient client, String agent) throws IOException {
    List<String> done = new ArrayList<>();
    while (true) {
      String claim = use(client, "claim_next", Map.of("agent_id", agent));
      assertThat(at(claim, "error")).isNull();
      if (at(claim, "task") == null) {
        return done;
      }
      String id = (String) at(claim, "task.id");
      String submit =
          use(client, "submit", Map.of("task_id", id, "agent_id", agent, "commit_hash", HASH));
      assertThat(at(submit, "status")).isEqualTo("submitted");
      done.add(id);
    }
  }

  private static String use(McpSyncClient client, String tool, Map<String, Object> arguments) {
    CallToolRequest request = CallToolRequest.builder(tool).arguments(arguments).build();
    return ((TextContent) client.callTool(request).content().get(0)).text();
  }
}
