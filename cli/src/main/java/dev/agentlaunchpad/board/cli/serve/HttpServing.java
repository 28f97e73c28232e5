package dev.agentlaunchpad.board.cli.serve;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * {@code serve --http}. It is a class of its own so that serving on stdio loads nothing of the HTTP
 * server.
 */
final class HttpServing {
  private static final String TOKEN = "TASKBOARD_TOKEN";

  private final Call call;
  private final Arguments arguments;

  HttpServing(Call call) {
    this.call = call;
    this.arguments = call.arguments();
  }

  /** Serves until the JVM is told to stop. Every route is served; one for MCP is announced. */
  void run(ToolSelection tools, String mcpPath) throws InterruptedException {
    Board board = call.board();
    String token = call.environment().variable(TOKEN);
    HttpServer.Builder builder = configure(HttpServer.builder(board).tools(tools));
    if (token != null) {
      Checks.at(TOKEN, () -> builder.token(token));
    }
    try (HttpServer server = builder.start()) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, board), "taskboard-stop"));
      URI uri = server.uri();
      call.terminal().tell(Text.of("Serving the board at " + uri + " and MCP at " + uri + mcpPath));
      if (token == null && !board.tokens().list().isEmpty()) {
        call.terminal()
            .warn("Agents have tokens, so every caller needs one. Set " + TOKEN + " for your own.");
      }
      new CountDownLatch(1).await();
    }
  }

  private static void stop(HttpServer server, Board board) {
    try (board) {
      server.close();
    }
  }

  private HttpServer.Builder configure(HttpServer.Builder builder) {
    builder.warnings(call.terminal()::warn);
    builder.port((int) arguments.integer(ServeCommand.PORT, 0, 65_535, 8080));
    apply(ServeCommand.HOST, host -> builder.host(host.strip()));
    apply(ServeCommand.PUBLIC_URL, url -> builder.publicUrl(uri(url)));
    apply(ServeCommand.WEBHOOK_HOSTS, hosts -> builder.webhookHosts(split(hosts)));
    apply(ServeCommand.ALLOW_HOSTS, hosts -> builder.allowHosts(split(hosts)));
    return builder;
  }

  /** Passes a value on if there is one; a refusal then names the option. */
  private void apply(Parameter option, Function<String, HttpServer.Builder> setter) {
    arguments.read(option, (name, value) -> Checks.at(name, () -> setter.apply(value)));
  }

  private static List<String> split(String names) {
    return Stream.of(names.split("[,\\s]+")).filter(name -> !name.isEmpty()).toList();
  }

  private static URI uri(String text) {
    try {
      return new URI(text.strip());
    } catch (URISyntaxException e) {
      throw Checks.invalid("This is no URL: " + e.getMessage() + ".");
    }
  }
}
