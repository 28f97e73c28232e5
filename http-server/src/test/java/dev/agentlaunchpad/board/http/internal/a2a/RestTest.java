package dev.agentlaunchpad.board.http.internal.a2a;

import static dev.agentlaunchpad.board.http.internal.a2a.Peer.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestTest extends A2aFixture {
  @ParameterizedTest
  @CsvSource({"/a2a, :, POST", "/a2a/acme, :, GET", "/a2a/tasks, /, GET", "'', /, POST"})
  void routesWorkUnderEachBase(String base, String separator, String subscribeVerb) {
    Peer peer = serve();
    String unhurried = "{" + message("m1", "") + ",'configuration':{'returnImmediately':true}}";
    String task = base + "/tasks/T1";

    assertThat(peer.call("POST", base + "/message:send", unhurried).at("task.id")).isEqualTo("T1");
    Peer.Events sent = peer.stream("POST", base + "/message:stream", unhurried);
    Peer.Events subscribed = peer.stream(subscribeVerb, task + separator + "subscribe", "");
    assertThat(peer.get(task).at("status.state")).isEqualTo("TASK_STATE_SUBMITTED");
    assertThat(peer.call("POST", task + separator + "cancel", "").at("status.state"))
        .isEqualTo("TASK_STATE_CANCELED");

    for (Peer.Events events : List.of(sent, subscribed)) {
      assertThat(events.next().at("task.id")).isEqualTo("T1");
      assertThat(events.next().at("statusUpdate.status.state")).isEqualTo("TASK_STATE_CANCELED");
      assertThat(events.hasEnded()).isTrue();
    }
  }

  @Test
  void idInAPathIsDecoded() {
    board.planner().addTasks(List.of(TaskSpec.builder("Odd").id("é +:cancel").build()));

    assertThat(serve().get("/a2a/tasks/%C3%A9%20+%3Acancel").at("id")).isEqualTo("é +:cancel");
  }

  @Test
  void listIsPagedByLatestChange() {
    Peer peer = serve();
    Stream.of("m1", "m2", "m3").forEach(peer::delegate);
    pass(Duration.ofSeconds(1));
    finish("T2");

    Reply first = peer.get("/a2a/acme/tasks?pageSize=2");
    Reply second = peer.rpc("ListTasks", "{'pageToken':'" + first.text("nextPageToken") + "'}");

    assertThat(first.each("tasks", "id")).containsExactly("T2", "T1");
    assertThat(first.at("totalSize")).isEqualTo(3L);
    assertThat(first.at("tasks.0.artifacts")).isNull();
    assertThat(second.each("result.tasks", "id")).containsExactly("T3");
    assertThat(second.at("result.nextPageToken")).isEqualTo("");
  }

  @Test
  void listIsFiltered() {
    Peer peer = serve();
    peer.send("m1", "'contextId':'ours'");
    peer.delegate("m2");
    pass(Duration.ofSeconds(1));
    finish("T2");

    assertThat(peer.get("/tasks?contextId=ours").each("tasks", "id")).containsExactly("T1");
    assertThat(peer.get("/tasks?status=UNRECOGNIZED").each("tasks", "id")).hasSize(2);
    assertThat(peer.get("/tasks?status=TASK_STATE_REJECTED").each("tasks", "id")).isEmpty();
    assertThat(peer.get("/tasks?statusTimestampAfter=2026-03-01T09:30:01Z").each("tasks", "id"))
        .containsExactly("T2");
    assertThat(
            peer.get("/tasks?status=TASK_STATE_COMPLETED&includeArtifacts=true")
                .each("tasks", "artifacts.0.artifactId"))
        .containsExactly("result");
  }
}
