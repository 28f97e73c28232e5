package dev.agentlaunchpad.board.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.squareup.moshi.JsonAdapter;
import com.squareup.moshi.Moshi;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A board in memory, a server for it on loopback, and plain ways to talk to that. */
@Timeout(120)
abstract class ServerFixture {
  static final String HASH = "0123456789abcdef0123456789abcdef01234567";
  static final String TOKEN = "operator-secret";
  static final String PING = "{'jsonrpc':'2.0','id':1,'method':'ping'}";
  static final String INITIALIZE =
      "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-11-25'}}";
  static final String RAW_POST =
      """
      POST /mcp HTTP/1.1\r
      Host: localhost\r
      Content-Type: application/json\r
      Accept: application/json, text/event-stream\r
      """;
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final JsonAdapter<Object> JSON = new Moshi.Builder().build().adapter(Object.class);

  Board board;
  HttpServer server;
  final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<Socket> sockets = new ArrayList<>();

  @BeforeEach
  void openBoard() {
    board = Boards.builder().inMemory().open();
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    if (server != null) {
      server.close();
    }
    board.close();
    assertThat(warnings).isEmpty();
  }

  void start() {
    start(builder -> builder);
  }

  void start(UnaryOperator<HttpServer.Builder> settings) {
    HttpServer.Builder builder = HttpServer.builder(board).port(0).warnings(warnings::add);
    server = settings.apply(builder.tools(ToolSelection.parse("worker"))).start();
  }

  void add(String... ids) {
    board
        .planner()
        .addTasks(Stream.of(ids).map(id -> TaskSpec.builder("Tâche 日本").id(id).build()).toList());
  }

  /** A request with these headers, given as names and values in turn. */
  HttpRequest.Builder to(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(server.uri().resolve(path));
    return headers.length == 0 ? request : request.headers(headers);
  }

  /** A POST of JSON in which single quotes stand for double ones. */
  HttpRequest.Builder post(String path, String json, String... headers) {
    return to(path, headers)
        .header("Content-Type", "application/json")
        .header("Accept", "application/json, text/event-stream")
        .POST(BodyPublishers.ofString(json.replace('\'', '"')));
  }

  static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), BodyHandlers.ofString());
  }

  static int status(HttpRequest.Builder request) throws Exception {
    return send(request).statusCode();
  }

  static Events open(HttpRequest.Builder request) throws Exception {
    return new Events(HTTP.send(request.build(), BodyHandlers.ofInputStream()));
  }

  /** For what the JDK's client will not do: set Host, stop half-way, or hang up at a known time. */
  Socket sendRaw(String text) throws IOException {
    Socket socket = new Socket(server.uri().getHost(), server.uri().getPort());
    sockets.add(socket);
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  static BufferedReader lines(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  static String statusLine(Socket socket) throws IOException {
    return lines(socket).readLine();
  }

  /** Where to post messages, from the first event of an SSE stream. */
  static String endpointOf(Socket stream) throws IOException {
    String event =
        lines(stream).lines().filter(line -> line.startsWith("data: ")).findFirst().orElseThrow();
    return event.substring("data: ".length());
  }

  String beginSession(String... headers) throws Exception {
    return send(post("/mcp", INITIALIZE, headers))
        .headers()
        .firstValue("Mcp-Session-Id")
        .orElseThrow();
  }

  static String[] bearer(String token) {
    return new String[] {"Authorization", "Bearer " + token};
  }

  static String call(String tool, String arguments) {
    return "{'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
        .formatted(tool, arguments);
  }

  static String waitAs(String agent) {
    return call("claim_next", "{'agent_id':'" + agent + "','wait_seconds':50}");
  }

  /** The value at a path such as {@code error.code}. */
  static Object at(String json, String path) throws IOException {
    Object found = JSON.fromJson(json);
    for (String step : path.split("\\.", -1)) {
      found =
          found instanceof List<?> list
              ? list.get(Integer.parseInt(step))
              : ((Map<?, ?>) found).get(step);
    }
    return found;
  }

  /** The value at a path inside the text of a tool's result. */
  static Object inPayload(String response, String path) throws IOException {
    return at((String) at(response, "result.content.0.text"), path);
  }
}
