package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Large requests to an HTTP server with a small heap. Each is served or refused, never failed. */
@Timeout(180)
@Tag("slow")
class HttpHeapIT {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final List<String> ROUTES =
      List.of("/mcp", "/a2a", "/a2a/message:send", "/ui/actions/comment");
  private static final String TEXTS =
      listing(String.join(",", Collections.nCopies(60, "\"€" + "x".repeat(250_000) + "\"")));

  private Fleet fleet;
  private URI server;

  @BeforeEach
  void serve(@TempDir Path folder) throws Exception {
    fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of());
    fleet.variables.put("TASKBOARD_JAVA_OPTS", "-Xmx128m");
    fleet.start("serve", "--http", "--port", "0");
    while (!fleet.errors().endsWith("/mcp\n")) {
      Thread.sleep(50);
    }
    server = URI.create(fleet.errors().strip().replaceFirst("(?s).* ", ""));
  }

  @AfterEach
  void serverStillWorks() throws Exception {
    try {
      assertThat(fleet.errors()).doesNotContainIgnoringCase("memory").doesNotContain("failed");
      assertThat(post("/mcp", listing("")).body()).contains("t0");
    } finally {
      fleet.close();
    }
  }

  @Test
  void anArrayOfTinyValuesIsRefusedForTheHeap() throws Exception {
    String values = "0,".repeat(7_500_000) + "0";

    for (String body : List.of("[" + values + "]", listing(values))) {
      assertThat(post("/mcp", body).body()).contains("values", "heap");
    }
  }

  @Test
  void oneLargeRequestIsServed() throws Exception {
    assertThat(post("/mcp", TEXTS).body()).contains("t0");
  }

  @Test
  void aHugeTextBesideTheArgumentsIsRefused() throws Exception {
    String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + "x".repeat(15_000_000) + "\"}";

    assertThat(post("/mcp", ping).statusCode()).isEqualTo(413);
  }

  @Test
  void largeRequestsAtOnceAreServedOrToldToTryAgain() throws Exception {
    for (String route : ROUTES) {
      assertServedOrPutOff(Fleet.atOnce(8, i -> post(route, TEXTS)));
    }
  }

  @Test
  void shortRequestsOfManyValuesCountAsLarge() throws Exception {
    String body = listing("{},".repeat(120_000) + "{}");

    assertServedOrPutOff(Fleet.atOnce(60, i -> post("/mcp", body)));
  }

  private static void assertServedOrPutOff(List<HttpResponse<String>> replies) {
    assertThat(replies)
        .allMatch(it -> it.statusCode() < 500 || it.headers().firstValue("Retry-After").isPresent())
        .anyMatch(it -> it.statusCode() < 500);
  }

  /** A call of a tool that ignores these values. */
  private static String listing(String values) {
    return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\","
        + "\"params\":{\"name\":\"list_tasks\",\"arguments\":{\"x\":["
        + values
        + "]}}}";
  }

  private HttpResponse<String> post(String route, String body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(server.resolve(route))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .header("Taskboard-Page", "1")
            .POST(BodyPublishers.ofString(body))
            .build();
    return HTTP.send(request, BodyHandlers.ofString());
  }
}
