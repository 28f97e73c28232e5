package dev.agentlaunchpad.board.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls the test's own server with curl, under one user id or another. */
class OtherUsersTest extends ServerFixture {
  private static final int NOBODY = 65534;

  @BeforeEach
  void requireASecondUser() {
    assumeTrue(
        System.getProperty("user.name").equals("root")
            && Stream.of("/proc/net/tcp", "/usr/bin/setpriv", "/usr/bin/curl")
                .allMatch(file -> Files.exists(Path.of(file))),
        "Only root on Linux can start a client as another user");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/mcp", "/a2a/tasks"})
  void anotherUserIsRefusedWhileThereIsNoToken(String path) throws Exception {
    start();

    assertThat(get(NOBODY, path)).contains("TASKBOARD_TOKEN").endsWith("403");
  }

  @Test
  void theServersOwnUserNeedsNoToken() throws Exception {
    start();

    assertThat(get(0, "/")).endsWith("200");
  }

  @Test
  void anotherUserGetsInWithTheToken() throws Exception {
    start(builder -> builder.token(TOKEN));

    assertThat(get(NOBODY, "/", "-H", "Authorization: Bearer " + TOKEN)).endsWith("200");
  }

  @Test
  void anotherUserMayAskForHealth() throws Exception {
    start();

    assertThat(get(NOBODY, "/healthz")).endsWith("200");
  }

  /** The body, and then the status. */
  private String get(int user, String path, String... more) throws Exception {
    List<String> words =
        new ArrayList<>(
            List.of(
                "setpriv",
                "--reuid=" + user,
                "curl",
                "-qs",
                "--noproxy",
                "*",
                "-w",
                "%{http_code}"));
    words.addAll(List.of(more));
    words.add(server.uri().resolve(path).toString());
    Process curl = new ProcessBuilder(words).redirectErrorStream(true).start();
    return new String(curl.getInputStream().readAllBytes(), UTF_8);
  }
}
