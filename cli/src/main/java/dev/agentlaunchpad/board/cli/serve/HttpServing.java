package dev.agentlaunchpad.board.cli.serve;

import static java.util.Objects.requireNonNullElse;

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
import org.jspecify.annotations.Nullable;

/**
 * {@code serve --http}. It is a class of its own so that serving on stdio loads nothing of the HTTP
 * server.
 */
public final class HttpServing {
  private static final String TOKEN = "TASKBOARD_TOKEN";

  private final Call call;
  private final Arguments arguments;

  public HttpServing(Call call) {
    this.call = call;
    this.arguments = call.arguments();
  }

  /** Serves until the JVM is told to stop. Every route is served; one for MCP is announced. */
  void run(ToolSelection tools, String mcpPath) throws InterruptedException {
    Board board = call.board();
    try (HttpServer server = start(board, tools, mcpPath, null)) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, board), "taskboard-stop"));
      new CountDownLatch(1).await();
    }
  }

  /** For {@code run --http}, whose other settings come from the variables of {@code serve}. */
  public HttpServer startBeside(Board board, @Nullable Integer port) {
    return start(
        board,
        requireNonNullElse(ServeCommand.tools(arguments), ToolSelection.core()),
        "mcp",
        port);
  }

  private HttpServer start(
      Board board, ToolSelection tools, String mcpPath, @Nullable Integer port) {
    String token = call.environment().variable(TOKEN);
    HttpServer.Builder builder = configure(HttpServer.builder(board).tools(tools));
    if (port != null) {
      builder.port(port);
    }
    if (token != null) {
      Checks.at(TOKEN, () -> builder.token(token));
    }
    HttpServer server = builder.start();
    URI uri = server.uri();
    call.terminal().tell(Text.of("Serving the board at " + uri + " and MCP at " + uri + mcpPath));
    if (token == null && !board.tokens().list().isEmpty()) {
      call.terminal()
          .warn("Agents have tokens, so every caller needs one. Set " + TOKEN + " for your own.");
    }
    return server;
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
