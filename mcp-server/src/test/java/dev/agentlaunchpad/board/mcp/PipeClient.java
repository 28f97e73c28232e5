package dev.agentlaunchpad.board.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;

/** The client's end of a live connection, and the streams for the server's end. */
final class PipeClient implements AutoCloseable {
  static final String INITIALIZE =
      request(
          "'hello'",
          "initialize",
          "{'protocolVersion':'2025-06-18','capabilities':{},"
              + "'clientInfo':{'name':'test','version':'1'}}");
  static final String INITIALIZED = "{'jsonrpc':'2.0','method':'notifications/initialized'}";

  private final Pipe requests = Pipe.open();
  private final Pipe replies = Pipe.open();
  private final OutputStream out = Channels.newOutputStream(requests.sink());
  private final BufferedReader in = new BufferedReader(Channels.newReader(replies.source(), UTF_8));

  PipeClient() throws IOException {}

  static String request(Object id, String method, String params) {
    return "{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(id, method, params);
  }

  static String call(Object id, String tool, String arguments) {
    return request(id, "tools/call", "{'name':'%s','arguments':%s}".formatted(tool, arguments));
  }

  static byte[] bytes(String... lines) {
    String text = String.join("\n", lines) + "\n";
    return text.replace('\'', '"').replace("HASH", BoardFixture.HASH).getBytes(UTF_8);
  }

  /** The JSON in the one text item of a tool's result. */
  static Tree payload(Tree response) {
    assertThat(response.each("result.content", "type")).containsExactly("text");
    return Tree.parse(response.text("result.content.0.text"));
  }

  InputStream serverInput() {
    return Channels.newInputStream(requests.source());
  }

  OutputStream serverOutput() {
    return Channels.newOutputStream(replies.sink());
  }

  /** Starts Taskboard's own server on the other end. The future ends when that does. */
  CompletableFuture<Void> serve(Board board, String tools) {
    return CompletableFuture.runAsync(
        () -> StdioServer.serve(board, ToolSelection.parse(tools), serverInput(), serverOutput()),
        server -> new Thread(server).start());
  }

  void send(byte[] bytes) throws IOException {
    out.write(bytes);
  }

  void send(String... lines) throws IOException {
    send(bytes(lines));
  }

  Tree receive() throws IOException {
    return Tree.parse(in.readLine());
  }

  Tree ask(String line) throws IOException {
    send(line);
    return receive();
  }

  void endInput() throws IOException {
    out.close();
  }

  @Override
  public void close() throws IOException {
    endInput();
    in.close();
  }
}
