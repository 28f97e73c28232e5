package dev.agentlaunchpad.board.cli.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;

/** A server process, spoken to line by line so that a test decides what is in flight. */
final class Server {
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;
  private int lastId;

  Server(Process process) throws IOException {
    this.process = process;
    this.requests = process.outputWriter(UTF_8);
    this.replies = process.inputReader(UTF_8);
    request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "test", "version", "1")));
    result();
    requests.write("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
  }

  /** The payload of a tool, given its arguments as names and values in turn. */
  Fields call(String tool, Object... arguments) throws IOException {
    send(tool, arguments);
    return receive();
  }

  void send(String tool, Object... arguments) throws IOException {
    Map<Object, Object> named = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put(arguments[i], arguments[i + 1]);
    }
    request("tools/call", Map.of("name", tool, "arguments", named));
  }

  Fields receive() throws IOException {
    return Fields.of(
        Loose.object(
            "it", JsonTree.parse(result().objects("content", Fields::of).get(0).string("text"))));
  }

  /** Sends this text as one line, and returns the line that answers it. */
  String exchange(String line) throws IOException {
    requests.append(line).append('\n').flush();
    return requireNonNullElse(replies.readLine(), "The server has ended.");
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  /** The error code of a payload, or "OK". */
  static String code(Fields payload) {
    return payload.has("error") ? Fields.of(payload.object("error")).string("code") : "OK";
  }

  /** As {@code kill -9}. What the server had written can still be received. */
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  /** Ends the input, as a client that leaves does, and returns the exit status. */
  int leave() throws IOException, InterruptedException {
    requests.close();
    return process.waitFor();
  }

  private void request(String method, Object params) throws IOException {
    requests.write(
        Json.compact(Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params))
            + "\n");
    requests.flush();
  }

  private Fields result() throws IOException {
    String line = replies.readLine();
    if (line == null || !line.endsWith("}")) {
      throw new EOFException("The server has ended.");
    }
    return Fields.of(Fields.of(Loose.object("it", JsonTree.parse(line))).object("result"));
  }
}
