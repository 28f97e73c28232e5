package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ServeHttpIT {
  @TempDir Path folder;
  private Processes processes;
  private Shell shell;

  @BeforeEach
  void prepare() throws IOException {
    shell = Shell.withEmptyBoard(folder);
    processes = new Processes(folder);
    processes.variables.put("STATE_FILE", "board.json");
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void aServerFollowsOtherProcessesAndSeesItsWaitersOffAtSigterm() throws Exception {
    processes.variables.put("TASKBOARD_TRANSPORT", "http");
    processes.variables.put("TASKBOARD_PORT", "0");
    processes.variables.put("TASKBOARD_TOKEN", "operator-secret");
    Processes.Running server =
        processes.start(folder, Processes.LAUNCHER, "serve", "--tools", "worker");
    Processes.await(() -> Files.readString(server.err()).endsWith("/mcp\n"));
    String said = Files.readString(server.err()).strip();
    URI mcp = URI.create(said.substring(said.lastIndexOf(' ') + 1));

    String token = shell.ok("token add agent-2 --tools worker").strip();
    Stream<String> served = waitForWork(mcp, token, "agent-2").body();
    shell.ok("add", "Write the parser");
    assertThat(served).anyMatch(line -> line.contains("Write the parser"));
    shell.ok("token revoke agent-2");
    assertThat(waitForWork(mcp, token, "agent-2").statusCode()).isEqualTo(401);

    Stream<String> waiting = waitForWork(mcp, "operator-secret", "agent-3").body();
    server.process().destroy();
    assertThat(waiting).anyMatch(line -> line.contains("The server is stopping"));
    assertThat(server.finish()).isEqualTo(new Shell.Result(143, "", said + "\n"));
  }

  @Test
  void theTransportSseStartsTheHttpServer() throws Exception {
    processes.variables.put("TASKBOARD_TRANSPORT", "sse");
    processes.variables.put("TASKBOARD_PORT", "0");
    Processes.Running server = processes.start(folder, Processes.LAUNCHER, "serve");
    Processes.await(() -> Files.readString(server.err()).endsWith("\n"));
    String said = Files.readString(server.err()).strip();

    assertThat(said).endsWith("/sse");
    URI sse = URI.create(said.substring(said.lastIndexOf(' ') + 1));
    HttpRequest open = HttpRequest.newBuilder(sse).build();
    assertThat(HttpClient.newHttpClient().send(open, BodyHandlers.ofLines()).body().findFirst())
        .hasValue("event: endpoint");
    assertThat(server.process().info().commandLine().orElseThrow())
        .doesNotContain("TieredStopAtLevel");
  }

  @Test
  void stdioLoadsNothingOfTheHttpServer() throws Exception {
    processes.variables.put("TASKBOARD_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
    String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

    Shell.Result result =
        processes.script(folder, "echo '" + ping + "' | \"$0\" serve --tools all");

    assertThat(result.out()).contains("\"result\"");
    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .anyMatch(line -> line.contains("StdioServer"))
        .noneMatch(
            line -> line.matches(".* (org.eclipse.jetty|jakarta.servlet|\\S+board\\.http)\\..*"));
  }

  private static HttpResponse<Stream<String>> waitForWork(URI mcp, String token, String agent)
      throws Exception {
    String call =
        """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params":
          {"name": "claim_next", "arguments": {"agent_id": "%s", "wait_seconds": 50}}}
        """
            .formatted(agent);
    HttpRequest request =
        HttpRequest.newBuilder(mcp)
            .header("Authorization", "Bearer " + token)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(BodyPublishers.ofString(call))
            .build();
    return HttpClient.newHttpClient().send(request, BodyHandlers.ofLines());
  }
}
