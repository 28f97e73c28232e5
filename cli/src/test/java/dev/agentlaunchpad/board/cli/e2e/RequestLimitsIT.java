package dev.agentlaunchpad.board.cli.e2e;

import static dev.agentlaunchpad.board.Limits.REQUEST_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits on what a server is sent, under a small heap. It has to outlive every request. */
@Timeout(120)
@Tag("slow")
class RequestLimitsIT {
  private static final String ADD =
      "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"tools/call\",\"params\":{\"name\":\"add_tasks\",\"arguments\":{\"tasks\":[";
  private static final String END = "]}}}";

  private Fleet fleet;
  private Server server;

  @BeforeEach
  void serve(@TempDir Path folder) throws IOException {
    fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of()).withSmallHeap();
    server = fleet.serve("--tools", "all");
  }

  @AfterEach
  void serverStillWorks() throws IOException {
    try {
      assertThat(fleet.errors()).doesNotContain("Out of memory");
      assertThat(Server.code(server.call("claim", "task_id", "t0", "agent_id", "after")))
          .isEqualTo("OK");
    } finally {
      fleet.close();
    }
  }

  @Test
  void idsTitlesAndTextsAreTakenAtTheirLimitsAndRefusedJustPast() throws IOException {
    Map<String, String> longest =
        Map.of(
            "id",
            "😀".repeat(256),
            "title",
            "😀".repeat(4096),
            "description",
            "é".repeat(128 * 1024));
    Map<String, String> limits =
        Map.of("id", "256 characters", "title", "4096 characters", "description", "256 KiB");

    for (String field : limits.keySet()) {
      Map<String, String> past = new HashMap<>(longest);
      past.merge(field, "x", String::concat);
      assertRefused(server.call("add_tasks", "tasks", List.of(past)), limits.get(field));
    }
    assertThat(Server.code(server.call("add_tasks", "tasks", List.of(longest)))).isEqualTo("OK");

    String id = longest.get("id");
    String text = longest.get("description");
    assertThat(server.call("status", "task_id", id).string("title"))
        .isEqualTo(longest.get("title"));
    assertRefused(server.call("claim", "task_id", id, "agent_id", id + "x"), "256 characters");
    assertThat(server.call("claim", "task_id", id, "agent_id", id).string("agent_id"))
        .isEqualTo(id);
    assertRefused(
        server.call("comment", "task_id", id, "agent_id", id, "text", text + "x"), "256 KiB");
    assertThat(Server.code(server.call("comment", "task_id", id, "agent_id", id, "text", text)))
        .isEqualTo("OK");
  }

  @Test
  void requestOfSixteenMebibytesIsTakenAndOneByteMoreIsNot() throws IOException {
    String task =
        "{\"title\":\"Long\",\"description\":\"" + "x".repeat(Limits.TEXT_BYTES - 100) + "\"}";
    String request = filledWith(task);

    assertThat(server.exchange(request + " ")).contains("limit of 16 MiB");
    assertThat(server.exchange(request)).contains("T64").doesNotContain("error");
  }

  @Test
  void lineLargerThanTheHeapIsRefused() throws IOException {
    assertThat(server.exchange("x".repeat(8 * REQUEST_BYTES))).contains("limit of 16 MiB");
  }

  @Test
  void requestsOfTinyValuesAreRefusedForTheHeap() throws IOException {
    for (String value : List.of("0", "1.5", "{}", "[]", "\"a\"", "{\"title\":\"x\"}")) {
      assertThat(server.exchange(filledWith(value))).as(value).contains("values", "heap");
    }
  }

  @Test
  void batchWithNearlyAllTheValuesThatTheHeapAllowsIsAdded() throws IOException {
    String tasks = String.join(",", Collections.nCopies(45_000, "{\"title\":\"x\"}"));

    assertThat(server.exchange(ADD + tasks + END)).contains("result").doesNotContain("error");
  }

  @Test
  void oneHugeValueIsRefused() throws IOException {
    int most = REQUEST_BYTES - 200;

    assertThat(server.exchange(ADD + "{\"title\":\"" + "x".repeat(most) + "\"}" + END))
        .contains("4096 characters");
    assertThat(server.exchange(ADD + "{\"title\":\"€" + "x".repeat(most) + "\"}" + END))
        .containsAnyOf("4096 characters", "heap");
    assertThat(server.exchange(ADD + "1".repeat(most) + END)).contains("number is longer");
    assertThat(server.exchange(ADD + "[".repeat(most))).contains("Nesting too deep");
  }

  @Test
  void whiteSpaceUpToTheLimitIsPassedOver() throws IOException {
    String space = " ".repeat(REQUEST_BYTES - 200);
    String request = ADD + "{\"title\":\"€\"}" + END;

    assertThat(server.exchange(space + "\n" + space + request))
        .contains("T1")
        .doesNotContain("error");
  }

  /** A request of exactly the limit that adds as many of these as fit. */
  private static String filledWith(String value) {
    int room = REQUEST_BYTES - ADD.length() - END.length() - value.length();
    int step = value.length() + 1;
    return ADD + (value + ",").repeat(room / step) + value + " ".repeat(room % step) + END;
  }

  private static void assertRefused(Fields reply, String limit) {
    assertThat(Server.code(reply)).isEqualTo("INVALID_INPUT");
    assertThat(Fields.of(reply.object("error")).string("message")).contains("limit of " + limit);
  }
}
