package dev.agentlaunchpad.board.http.internal.a2a;

import static dev.agentlaunchpad.board.http.internal.a2a.Peer.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SendingTest extends A2aFixture {
  @Test
  void messageBecomesATask() {
    Peer peer = serve();
    String first = peer.delegate("m1");

    Reply reply =
        peer.rpc(
            "SendMessage",
            """
            {'message':{'message_id':'m2','role':'ROLE_USER','contextId':'release',
              'parts':[{'text':'\\n Fix the café \\r\\nIt leaks.'},{'text':'Soon.'}],
              'metadata':{'priority':'1','dependsOn':['%s'],'repository':'ignored'}},
             'metadata':{'priority':5,'capabilities':['java']},
             'configuration':{'returnImmediately':true}}"""
                .formatted(first));

    TaskSpec spec = board.status(reply.text("result.task.id")).spec();
    assertThat(spec.title()).isEqualTo("Fix the café");
    assertThat(spec.description()).isEqualTo("\n Fix the café \r\nIt leaks.\n\nSoon.");
    assertThat(spec.priority()).isEqualTo(1);
    assertThat(spec.capabilities()).containsExactly("java");
    assertThat(spec.dependsOn()).containsExactly(first);
    assertThat(spec.chainId()).isEqualTo("release");
    assertThat(spec.repository()).isNull();
    assertThat(reply.at("id")).isEqualTo(7L);
    assertThat(reply.at("result.task.status.state")).isEqualTo("TASK_STATE_SUBMITTED");
    assertThat(reply.at("result.task.status.message.parts.0.text")).isEqualTo("Waits for T1.");
    assertThat(reply.each("result.task.history", "messageId")).containsExactly("m2");
    assertThat(reply.body()).doesNotContain("kind", "null");
  }

  @Test
  void olderMethodIsAnsweredInTheOlderShape() {
    Reply reply =
        serve()
            .rpc(
                "message/send",
                """
                {'message':{'kind':'message','messageId':'m1','role':'user',
                  'parts':[{'kind':'text','text':'Hello'}]},'configuration':{'blocking':false}}""");

    assertThat(reply.at("result.kind")).isEqualTo("task");
    assertThat(reply.at("result.status.state")).isEqualTo("submitted");
    assertThat(reply.at("result.history.0.role")).isEqualTo("user");
    assertThat(reply.at("result.history.0.parts.0"))
        .isEqualTo(Map.of("kind", "text", "text", "Hello"));
  }

  @Test
  void sendWaitsForTheResult() throws Exception {
    CompletableFuture<Reply> waiting =
        serve().rpcLater("SendMessage", "{" + message("m", "") + "}");
    Files.writeString(folder.resolve("report.txt"), "abc");
    Worker worker = board.worker("worker");
    Task task = worker.awaitNext(ClaimOptions.builder().build(), null).get().task();

    worker.complete(
        task.id(),
        Completion.builder()
            .summary("Fixed")
            .commitHash(COMMIT)
            .evidence(List.of(Evidence.of(Evidence.Type.COMMIT, null, COMMIT)))
            .artifacts(List.of("report.txt"))
            .build());

    Reply reply = waiting.get();
    String parts = "result.task.artifacts.0.parts.";
    assertThat(reply.at("result.task.status.state")).isEqualTo("TASK_STATE_COMPLETED");
    assertThat(reply.each("result.task.artifacts", "artifactId")).containsExactly("result");
    assertThat(reply.at(parts + "0.text")).isEqualTo("Fixed");
    assertThat(reply.at(parts + "1.data.commit_hash")).isEqualTo(COMMIT);
    assertThat(reply.at(parts + "1.data.evidence.0.value")).isEqualTo(COMMIT);
    assertThat(reply.at(parts + "1.data.artifacts.0.path")).isEqualTo("report.txt");
    assertThat(reply.text(parts + "1.data.artifacts.0.sha256")).startsWith("ba7816bf");
  }

  @Test
  void moreSendsWaitThanTheServerHasThreads() throws Exception {
    Peer peer = serve();
    List<CompletableFuture<Reply>> waiting =
        IntStream.range(0, 100)
            .mapToObj(i -> peer.rpcLater("SendMessage", "{" + message("m" + i, "") + "}"))
            .toList();
    await(() -> board.listTasks().size() == 100);

    board.listTasks().forEach(task -> finish(task.id()));

    assertThat(waiting)
        .extracting(reply -> reply.join().text("result.task.status.state"))
        .containsOnly("TASK_STATE_COMPLETED");
  }

  @Test
  void repeatedMessageGivesTheSameTaskEvenAfterAnEdit() {
    Peer peer = serve();
    String longestId = "m".repeat(256);
    String id = peer.delegate(longestId);
    board.planner().updateTask(id, spec -> spec.title("Edited"));

    assertThat(peer.delegate(longestId)).isEqualTo(id);
    assertThat(board.queries().tasks()).hasSize(1);
  }

  @Test
  void copiesThatArriveTogetherAtTwoServersCountOnce() {
    List<Peer> peers = List.of(serve(), serve());
    for (String message : List.of(message("m1", ""), message("m2", "'taskId':'T1'"))) {
      String params = "{" + message + ",'configuration':{'returnImmediately':true}}";
      List<CompletableFuture<Reply>> replies =
          IntStream.range(0, 12)
              .mapToObj(i -> peers.get(i % 2).rpcLater("SendMessage", params))
              .toList();
      assertThat(replies)
          .extracting(reply -> reply.join().text("result.task.id"))
          .containsOnly("T1");
    }

    assertThat(comments("T1")).containsExactly("Text of m2");
  }

  @Test
  void answerUnblocksOnceAndJoinsTheHistory() throws Exception {
    Peer peer = serve();
    CompletableFuture<Reply> waiting = peer.rpcLater("SendMessage", "{" + message("m1", "") + "}");
    await(() -> !board.listTasks().isEmpty());
    board.worker("worker").block("T1", "Which branch?");
    assertThat(waiting.get().at("result.task.status.state")).isEqualTo("TASK_STATE_INPUT_REQUIRED");
    assertThat(waiting.get().at("result.task.status.message.parts.0.text"))
        .isEqualTo("Which branch?");

    Reply answered = peer.send("m2", "'taskId':'T1'");
    board.worker("worker").block("T1", "And which tag?");
    Reply repeated = peer.send("m2", "'taskId':'T1'");

    assertThat(answered.at("result.task.status.state")).isEqualTo("TASK_STATE_SUBMITTED");
    assertThat(repeated.at("result.task.status.state")).isEqualTo("TASK_STATE_INPUT_REQUIRED");
    assertThat(comments("T1")).containsExactly("Text of m2");
    assertThat(repeated.each("result.task.history", "role"))
        .containsExactly("ROLE_USER", "ROLE_AGENT", "ROLE_USER", "ROLE_AGENT");
    assertThat(repeated.at("result.task.history.2.messageId")).isEqualTo("m2");
    assertThat(peer.get("/a2a/tasks/T1?historyLength=2").each("history", "parts.0.text"))
        .containsExactly("Text of m2", "And which tag?");
    assertThat(peer.get("/a2a/tasks/T1?historyLength=0").at("history")).isNull();
  }

  @Test
  void receiptsGoAMonthAfterTheirTaskHasEnded() {
    Peer peer = serve();
    for (String name : List.of("old", "open", "recent", "deleted")) {
      peer.send("to-" + name, "'taskId':'" + peer.delegate(name) + "'");
    }
    finish("T1");
    board.admin().deleteTask("T4");
    pass(Duration.ofDays(29));
    finish("T3");
    pass(Duration.ofDays(2));

    peer.send("to-open", "'taskId':'T2'");

    assertThat(board.sideTable("a2a.messages").entries().values())
        .hasSize(4)
        .contains("to-open", "to-recent");
    assertThat(comments("T2")).containsExactly("Text of to-open");
    assertThat(peer.send("to-old", "'taskId':'T1'").errorCode()).isEqualTo(-32004);
  }

  @Test
  void taskSentBeforeARestartIsCollectedAfterIt() throws Exception {
    Peer before = serve();
    CompletableFuture<Reply> waiting =
        before.rpcLater("SendMessage", "{" + message("m1", "") + "}");
    await(() -> !board.listTasks().isEmpty());
    before.send("m2", "'taskId':'T1'");
    Peer.Events events = before.rpcStream("SubscribeToTask", "{'id':'T1'}");
    events.next();
    stopServers();
    assertThat(events.hasEnded()).isTrue();
    assertThat(waiting.get().at("result.task.status.state")).isEqualTo("TASK_STATE_SUBMITTED");
    finish("T1");

    Peer after = serve();

    assertThat(
            after.rpc("tasks/get", "{'id':'T1'}").at("result.artifacts.0.parts.0.data.commit_hash"))
        .isEqualTo(COMMIT);
    assertThat(after.delegate("m1")).isEqualTo("T1");
    assertThat(after.send("m2", "'taskId':'T1'").at("result.task.id")).isEqualTo("T1");
    assertThat(comments("T1")).hasSize(1);
  }
}
