package example;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.McpSpecifications;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An MCP server with one tool of its own, which files bugs, and Taskboard's tools to fix them. */
public final class BugDesk {
  private static final Tool REPORT_BUG =
      Tool.builder(
              "report_bug",
              Map.of(
                  "type", "object",
                  "properties", Map.of("title", Map.of("type", "string")),
                  "required", List.of("title")))
          .description("File a bug for an agent to fix.")
          .build();

  private BugDesk() {}

  /** Serves on stdin and stdout. The one argument is the board's state file. */
  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("Give the state file, as in bugs.json.");
      System.exit(64);
    }
    Board board = Boards.builder().stateFile(Path.of(args[0])).createIfMissing(true).open();
    Runtime.getRuntime().addShutdownHook(new Thread(board::close));

    Catalogue catalogue = Catalogue.of(board, ToolSelection.parse("worker"));
    McpSpecifications taskboard = McpSpecifications.of(catalogue);
    McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
        .serverInfo("bug-desk", "1")
        .validateToolInputs(false) // Taskboard's tools check their own input.
        .instructions(catalogue.instructions())
        .tools(new SyncToolSpecification(REPORT_BUG, (client, call) -> reportBug(board, call)))
        .tools(taskboard.syncTools())
        .resources(taskboard.syncResources())
        .resourceTemplates(taskboard.syncResourceTemplates())
        .build();
  }

  private static CallToolResult reportBug(Board board, CallToolRequest call) {
    Object title = call.arguments() == null ? null : call.arguments().get("title");
    try {
      TaskSpec bug =
          TaskSpec.builder(title instanceof String text ? text : "")
              .kind("bug")
              .priority(1)
              .build();
      String id = board.planner("bug-desk").addTasks(List.of(bug)).get(0).task().id();
      return CallToolResult.builder().addTextContent("Filed as " + id + ".").build();
    } catch (BoardException refusal) {
      return CallToolResult.builder().addTextContent(refusal.getMessage()).isError(true).build();
    }
  }
}
