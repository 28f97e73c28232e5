package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.Boards;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BugDeskTest {
  @Test
  void aReportedBugIsFixedThroughTaskboardsTools(@TempDir Path folder) {
    Path state = folder.resolve("bugs.json");
    try (McpSyncClient client = start(state)) {
      assertEquals("Filed as T1.", call(client, "report_bug", Map.of("title", "It crashes")));
      String claim = call(client, "claim_next", Map.of("agent_id", "agent-1"));
      assertTrue(claim.contains("It crashes"), claim);
      call(client, "complete", Map.of("task_id", "T1", "agent_id", "agent-1", "summary", "Fixed"));
    }

    try (Board board = Boards.builder().stateFile(state).open()) {
      assertEquals("Fixed", board.status("T1").submission().summary());
    }
  }

  private static McpSyncClient start(Path state) {
    ServerParameters server =
        ServerParameters.builder(Path.of(System.getProperty("java.home"), "bin", "java").toString())
            .args(
                "--module-path",
                System.getProperty("module.path"),
                "--add-modules=ALL-MODULE-PATH",
                "--module=example/example.BugDesk",
                state.toString())
            .build();
    StdioClientTransport transport = new StdioClientTransport(server, McpJsonDefaults.getMapper());
    transport.setStdErrorHandler(System.err::println);
    McpSyncClient client =
        McpClient.sync(transport)
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    CallToolRequest request = CallToolRequest.builder(tool).arguments(arguments).build();
    return ((TextContent) client.callTool(request).content().get(0)).text();
  }
}
