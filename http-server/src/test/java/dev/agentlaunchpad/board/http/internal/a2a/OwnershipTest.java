package dev.agentlaunchpad.board.http.internal.a2a;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnershipTest extends A2aFixture {
  private Peer anonymous;
  private Peer operator;
  private Peer first;
  private Peer second;

  @BeforeEach
  void serveWithTokens() {
    anonymous = serve(server().token("secret").webhookHosts(List.of("127.0.0.1")));
    operator = anonymous.withToken("secret");
    first = agent("agent-1", "planner");
    second = agent("agent-2", "planner");
  }

  private Peer agent(String id, String tools) {
    return anonymous.withToken(board.tokens().add(id, tools));
  }

  @Test
  void everyRouteNeedsAToken() {
    assertThat(anonymous.send("m", "").status()).isEqualTo(401);
    assertThat(anonymous.get("/a2a/tasks").status()).isEqualTo(401);
    assertThat(anonymous.get("/tasks").status()).isEqualTo(401);
  }

  @Test
  void anotherCallersTaskLooksLikeAnUnknownOne() {
    List<String> whileUnknown = askAboutT1(second);

    assertThat(first.delegate("m")).isEqualTo("T1");

    assertThat(askAboutT1(second)).isEqualTo(whileUnknown);
    assertThat(first.get("/a2a/tasks").each("tasks", "id")).containsExactly("T1");
    assertThat(operator.rpc("CancelTask", "{'id':'T1'}").at("result.status.state"))
        .isEqualTo("TASK_STATE_CANCELED");
  }

  private static List<String> askAboutT1(Peer peer) {
    return Stream.of(
            peer.rpc("GetTask", "{'id':'T1'}"),
            peer.rpc("CancelTask", "{'id':'T1'}"),
            peer.rpc("SubscribeToTask", "{'id':'T1'}"),
            peer.rpc("ListTasks", "{}"),
            peer.rpc("ListTaskPushNotificationConfigs", "{'taskId':'T1'}"),
            peer.send("m", "'taskId':'T1'"),
            peer.send("m", "'metadata':{'depends_on':['T1']}"))
        .map(Reply::body)
        .toList();
  }

  @Test
  void messageIdsAreEachCallersOwn() {
    assertThat(Stream.of(first, second, operator, first).map(peer -> peer.delegate("m")))
        .containsExactly("T1", "T2", "T3", "T1");
  }

  @Test
  void dedupeKeyTakenBySomeoneElseIsPassedOver() {
    String key = board.status(first.delegate("m1")).spec().dedupeKey().replace(":m1", ":m2");
    board.planner("agent-2").addTasks(List.of(TaskSpec.builder("Theirs").dedupeKey(key).build()));

    assertThat(List.of(first.delegate("m2"), first.delegate("m2"))).containsOnly("T3");
  }

  @Test
  void eachChangeNeedsItsTool() {
    assertThat(agent("agent-3", "worker").send("m", "").status()).isEqualTo(403);
    Peer adder = agent("agent-3", "add_tasks");
    String id = adder.delegate("m1");
    assertThat(adder.get("/a2a/tasks/" + id).status()).isEqualTo(200);
    assertThat(adder.call("POST", "/a2a/tasks/T1:cancel", "").status()).isEqualTo(403);
    assertThat(adder.send("m2", "'taskId':'T1'").text("error.message")).contains("comment");
    board.worker("worker").block(id, "Which?");

    Reply refused = agent("agent-3", "comment").send("m2", "'taskId':'T1'");
    assertThat(refused.text("error.message")).contains("unblock");
    assertThat(comments(id)).isEmpty();

    agent("agent-3", "comment,unblock").send("m2", "'taskId':'T1'");
    assertThat(board.status(id).status()).isEqualTo(Status.OPEN);
  }

  @Test
  void revokingATokenEndsItsStreams() {
    Peer.Events events = first.rpcStream("message/stream", "{" + Peer.message("m", "") + "}");
    events.next();

    board.tokens().revoke("agent-1");

    assertThat(events.hasEnded()).isTrue();
  }
}
