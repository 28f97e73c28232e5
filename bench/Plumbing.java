import com.squareup.moshi.JsonReader;
import com.squareup.moshi.Moshi;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.mcp.Catalogue;
import dev.agentlaunchpad.board.mcp.McpSpecifications;
import dev.agentlaunchpad.board.mcp.StdioServer;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import okio.Buffer;

/** The same two jobs done Taskboard's way and a library's way. See plumbing.mjs. */
public final class Plumbing {
  private static final String JSON = "{\"id\":\"a\",\"priority\":1,\"labels\":[\"x\"]}";

  public record Sample(String id, long priority, List<String> labels) {}

  public static void main(String[] arguments) throws IOException {
    switch (arguments[0]) {
      case "our-server" ->
          StdioServer.serve(board(), ToolSelection.parse("core"), System.in, System.out);
      case "sdk-server" ->
          McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
              .validateToolInputs(false)
              .tools(
                  McpSpecifications.of(Catalogue.of(board(), ToolSelection.parse("core")))
                      .syncTools())
              .build();
      case "our-codec" -> {
        Object tree = JsonTree.read(JsonReader.of(new Buffer().writeUtf8(JSON)));
        Fields fields = Fields.of(Loose.object("it", tree));
        System.out.println(
            new Sample(fields.id("id"), fields.integer("priority", 0, 9), fields.strings("labels"))
                .id());
      }
      case "moshi-codec" ->
          System.out.println(new Moshi.Builder().build().adapter(Sample.class).fromJson(JSON).id());
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private static Board board() {
    return Boards.builder()
        .tasksFile(Path.of(System.getenv("TASKS_FILE")))
        .stateFile(Path.of(System.getenv("STATE_FILE")))
        .open();
  }
}
