package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostsTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(strings = {"localhost:8080", "LOCALHOST", "127.0.0.1:1", "[::1]:8080"})
  void loopbackNamesAreAnsweredOnAnyPort(String host) throws IOException {
    start();
    assertThat(ask(host, "http://" + host)).contains("200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"other.example", "localhost.other.example", "192.0.2.1:8080"})
  void anotherNameIsForbidden(String host) throws IOException {
    start();
    assertThat(ask(host, "http://" + host)).contains("403");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://other.example:8080", "http://localhost:3000", "null", "file://"})
  void anotherOriginIsForbidden(String origin) throws IOException {
    start();
    assertThat(ask("localhost:8080", origin)).contains("403");
  }

  @Test
  void thePublicUrlAndListedNamesAreAllowed() throws IOException {
    start(
        builder ->
            builder
                .publicUrl(URI.create("https://board.example/team"))
                .allowHosts(List.of("Board.Internal")));
    assertThat(warnings).singleElement().asString().contains("TASKBOARD_TOKEN is not set");
    warnings.clear();

    assertThat(ask("board.example", "https://board.example")).contains("200");
    assertThat(ask("127.0.0.1:8080", "https://board.example")).contains("200");
    assertThat(ask("board.internal:8080", "http://board.internal:8080")).contains("200");
    assertThat(ask("board.internal", "https://board.internal")).contains("200");
    assertThat(ask("board.example", "https://board.example:8443")).contains("403");
  }

  @Test
  void badSettingsAreRefusedByName() {
    HttpServer.Builder builder = HttpServer.builder(board).port(0);

    assertThatThrownBy(() -> builder.allowHosts(List.of("*"))).hasMessageContaining("wildcard");
    assertThatThrownBy(() -> builder.publicUrl(URI.create("board.example")))
        .hasMessageContaining("https://");
    assertThatThrownBy(() -> builder.token(" ")).hasMessageContaining("empty");
    assertThatThrownBy(() -> builder.host("0.0.0.0").start())
        .hasMessageContaining("TASKBOARD_TOKEN");
  }

  @Test
  void aPortInUseIsNamed() {
    start();
    int port = server.uri().getPort();
    assertThatThrownBy(() -> HttpServer.builder(board).port(port).start())
        .hasMessageContaining(":" + port);
  }

  private String ask(String host, String origin) throws IOException {
    return statusLine(
        sendRaw("GET /healthz HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin + "\r\n\r\n"));
  }
}
