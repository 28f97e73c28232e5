package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class SdkClientIT {
  @Test
  void clientTakesTheExampleBoardToItsEndWhileAShellFollows(@TempDir Path folder) throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON)) {
      fleet.variables.put("TASKS_FILE", Fleet.ROOT.resolve("examples/tasks.json").toString());
      ServerParameters server =
          ServerParameters.builder(Fleet.LAUNCHER).args("serve").env(fleet.variables).build();
      try (McpSyncClient client =
          McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
              .initializationTimeout(Duration.ofMinutes(1))
              .build()) {
        client.initialize();
        assertThat(client.listTools().tools())
            .extracting(McpSchema.Tool::name)
            .containsExactly("list_tasks", "claim", "submit", "status");

        List<String> done = new ArrayList<>();
        for (List<Fields> ready = ready(client); !ready.isEmpty(); ready = ready(client)) {
          String id = ready.get(0).string("id");
          call(client, "claim", Map.of("task_id", id, "agent_id", "agent-1"));
          if (done.isEmpty()) {
            assertThat(fleet.run("list", "--all")).containsPattern(id + ".*agent-1");
          }
          done.add(
              call(
                      client,
                      "submit",
                      Map.of("task_id", id, "agent_id", "agent-1", "commit_hash", Fleet.COMMIT))
                  .string("task_id"));
        }

        assertThat(done)
            .containsExactly("schema", "shorten", "redirect", "docs", "ci", "stats", "release");
        assertThat(fleet.run("list", "--json")).isEqualTo("{\"tasks\":[]}\n");
      }
    }
  }

  private static List<Fields> ready(McpSyncClient client) {
    return call(client, "list_tasks", Map.of()).objects("tasks", Fields::of);
  }

  private static Fields call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    McpSchema.CallToolResult result =
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    assertThat(result.isError()).as(result.toString()).isNotEqualTo(true);
    return Fields.of(
        Loose.object(
            "it", JsonTree.parse(((McpSchema.TextContent) result.content().get(0)).text())));
  }
}
