package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A real Gitea on loopback, with the repository {@code lead/app} and the writer {@code bot}. */
final class GiteaServer implements AutoCloseable {
  private static final String SETTINGS =
      """
      WORK_PATH = %1$s
      [server]
      HTTP_ADDR = 127.0.0.1
      HTTP_PORT = %2$d
      ROOT_URL = http://127.0.0.1:%2$d/
      OFFLINE_MODE = true
      DISABLE_SSH = true
      [database]
      DB_TYPE = sqlite3
      SQLITE_JOURNAL_MODE = WAL
      [security]
      INSTALL_LOCK = true
      PASSWORD_HASH_ALGO = pbkdf2_v1
      [api]
      MAX_RESPONSE_ITEMS = 2
      [cron.update_checker]
      ENABLED = false
      """;

  final String site;
  final Map<String, String> tokens = new HashMap<>();
  private final Path home = Files.createTempDirectory("gitea");
  private final HttpClient client = HttpClient.newHttpClient();
  private final OnAProject test;
  private Process server;

  GiteaServer(OnAProject test) throws IOException {
    this.test = test;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      site = "http://127.0.0.1:" + free.getLocalPort();
      Files.writeString(home.resolve("app.ini"), SETTINGS.formatted(home, free.getLocalPort()));
    }
  }

  void start() throws Exception {
    // Gitea refuses to run as root.
    boolean isRoot = test.sh("id -u").equals("0");
    if (isRoot) {
      test.sh("chown -R nobody " + home);
    }
    String gitea =
        "env HOME=%1$s USER=%2$s %3$s gitea -c %1$s/app.ini "
            .formatted(
                home,
                isRoot ? "nobody" : test.sh("id -un"),
                isRoot ? "setpriv --reuid=nobody --regid=65534 --clear-groups" : "");
    String inHome = "cd " + home + "; exec " + gitea;
    test.sh(inHome + "migrate");
    for (String user : List.of("lead", "bot")) {
      String output =
          test.sh(
              inHome
                  + "admin user create --username %1$s --email %1$s@example.com --random-password --must-change-password=false --access-token"
                      .formatted(user));
      tokens.put(user, output.replaceAll("(?s).*\\b([0-9a-f]{40})\\b.*", "$1"));
    }
    Path log = home.resolve("log.txt");
    server =
        new ProcessBuilder("sh", "-c", inHome + "web")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    OnAProject.await(() -> !server.isAlive() || answers());
    assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
    call("POST", "/user/repos", Map.of("name", "app", "default_branch", "main", "private", true));
    call("PUT", "/repos/lead/app/collaborators/bot", Map.of("permission", "write"));
  }

  /** Makes a call as {@code lead}, which has to succeed. */
  HttpResponse<String> call(String method, String path, Map<String, ?> body) throws Exception {
    HttpResponse<String> response =
        client.send(
            HttpRequest.newBuilder(URI.create(site + "/api/v1" + path))
                .header("Authorization", "token " + tokens.get("lead"))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(Json.text(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isLessThan(300);
    return response;
  }

  private boolean answers() throws Exception {
    try {
      call("GET", "/version", Map.of());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    if (server != null) {
      List<ProcessHandle> children = server.isAlive() ? server.descendants().toList() : List.of();
      server.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
    Folders.delete(home);
  }
}
