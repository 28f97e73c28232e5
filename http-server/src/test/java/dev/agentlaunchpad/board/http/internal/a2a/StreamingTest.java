package dev.agentlaunchpad.board.http.internal.a2a;

import static dev.agentlaunchpad.board.http.internal.a2a.Peer.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamingTest extends A2aFixture {
  @Test
  void streamShowsEveryStepOfAQuickWorker() {
    Peer.Events events = serve().rpcStream("SendStreamingMessage", "{" + message("m", "") + "}");
    String id = events.next().text("result.task.id");

    board.together(
        List.<Supplier<Object>>of(
            () -> board.claim(id, "worker"),
            () -> board.worker("worker").renew(id),
            () -> board.worker("worker").comment(id, "Half way"),
            () -> board.submit(id, "worker", COMMIT)));

    assertThat(events.next().at("result.statusUpdate.status.state"))
        .isEqualTo("TASK_STATE_WORKING");
    assertThat(events.next().at("result.statusUpdate.status.message.parts.0.text"))
        .isEqualTo("Half way");
    assertThat(events.next().at("result.artifactUpdate.artifact.parts.0.data.commit_hash"))
        .isEqualTo(COMMIT);
    Reply last = events.next();
    assertThat(last.at("result.statusUpdate.status.state")).isEqualTo("TASK_STATE_COMPLETED");
    assertThat(last.body()).doesNotContain("final");
    assertThat(events.hasEnded()).isTrue();
  }

  @Test
  void olderStreamMarksItsFinalEvent() {
    Peer peer = serve();
    Peer.Events events = peer.rpcStream("message/stream", "{" + message("m", "") + "}");
    String id = events.next().text("result.id");

    board.claim(id, "worker");
    assertThat(events.next().at("result.final")).isEqualTo(false);
    assertThat(peer.rpc("tasks/cancel", "{'id':'T1'}").at("result.status.state"))
        .isEqualTo("canceled");

    Reply last = events.next();
    assertThat(last.at("result.kind")).isEqualTo("status-update");
    assertThat(last.at("result.status.state")).isEqualTo("canceled");
    assertThat(last.at("result.final")).isEqualTo(true);
    assertThat(events.hasEnded()).isTrue();
  }

  @Test
  void leaseThatRunsOutIsStreamedThoughNothingIsWritten() {
    board.planner().addTasks(List.of(TaskSpec.builder("Once").maxAttempts(1).build()));
    board.claim("T1", "worker");
    Peer.Events events = serve().rpcStream("tasks/resubscribe", "{'id':'T1'}");
    assertThat(events.next().at("result.status.state")).isEqualTo("working");

    pass(LEASE);

    assertThat(events.next().at("result.status.state")).isEqualTo("failed");
    assertThat(events.hasEnded()).isTrue();
  }

  @Test
  void workInReviewIsNoResultYet() {
    board.planner().addTasks(List.of(TaskSpec.builder("Checked").review(true).build()));
    finish("T1");
    Peer.Events events = serve().rpcStream("SubscribeToTask", "{'id':'T1'}");

    Reply first = events.next();
    board.planner("reviewer").approve("T1", null);

    assertThat(first.at("result.task.status.state")).isEqualTo("TASK_STATE_WORKING");
    assertThat(first.at("result.task.artifacts")).isNull();
    assertThat(events.next().at("result.artifactUpdate.artifact.parts.0.data.approved_by"))
        .isEqualTo("reviewer");
  }

  @Test
  void subscriberToABlockedTaskStaysUntilTheNextOutcome() {
    Peer peer = serve();
    String id = peer.delegate("m1");
    board.worker("worker").block(id, "Which?");
    Peer.Events events = peer.rpcStream("tasks/resubscribe", "{'id':'T1'}");
    assertThat(events.next().at("result.status.state")).isEqualTo("input-required");

    peer.send("m2", "'taskId':'T1'");
    board.worker("worker").block(id, "Why?");

    assertThat(events.next().at("result.status.state")).isEqualTo("submitted");
    assertThat(events.next().at("result.status.message.parts.0.text")).isEqualTo("Why?");
    assertThat(events.hasEnded()).isTrue();
  }

  @Test
  void repeatedStreamOfAFinishedTaskEndsAtOnce() {
    Peer peer = serve();
    finish(peer.delegate("m"));

    Peer.Events events = peer.rpcStream("message/stream", "{" + message("m", "") + "}");

    assertThat(Stream.generate(events::next).limit(3).map(event -> event.at("result.kind")))
        .containsExactly("task", "artifact-update", "status-update");
    assertThat(events.hasEnded()).isTrue();
  }

  @Test
  void streamDoesNotPassToTheTaskThatGetsItsIdAfterAReset() {
    Peer peer = serve();
    Peer.Events events = peer.rpcStream("SendStreamingMessage", "{" + message("m1", "") + "}");
    String id = events.next().text("result.task.id");

    board.admin().reset();
    assertThat(peer.delegate("m2")).isEqualTo(id);

    assertThat(events.next().errorCode()).isEqualTo(-32001);
    assertThat(events.hasEnded()).isTrue();
  }
}
