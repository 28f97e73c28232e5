package dev.agentlaunchpad.board.http.internal.a2a;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RefusalsTest extends A2aFixture {
  @Test
  void badMessagesChangeNothing() {
    Peer peer = serve();
    finish(peer.delegate("done"));
    peer.delegate("open");
    long before = board.queries().lastSequence();

    Map.of(
            "'role':'ROLE_AGENT'",
            -32602,
            "'messageId':null",
            -32602,
            "'parts':[{'text':' '}]",
            -32602,
            "'parts':[{'text':'" + "x".repeat(300_000) + "'}]",
            -32602,
            "'parts':[{'text':'See'},{'raw':'YQ=='}]",
            -32005,
            "'metadata':{'priority':1.5}",
            -32602,
            "'metadata':{'depends_on':['T9']}",
            -32602,
            "'taskId':'T9'",
            -32001,
            "'taskId':'T1'",
            -32004,
            "'taskId':'T2','contextId':'another'",
            -32602)
        .forEach(
            (keys, code) -> assertThat(peer.send("m", keys).errorCode()).as(keys).isEqualTo(code));
    String badLength = "{" + Peer.message("m", "") + ",'configuration':{'historyLength':-1}}";
    assertThat(peer.rpc("SendMessage", badLength).errorCode()).isEqualTo(-32602);

    assertThat(board.queries().lastSequence()).isEqualTo(before);
    assertThat(warnings).isEmpty();
  }

  @Test
  void rpcErrorsHaveTheSpecificationsCodes() {
    Peer peer = serve();
    finish(peer.delegate("done"));

    assertThat(peer.call("POST", "/a2a", "{'id':").errorCode()).isEqualTo(-32700);
    assertThat(peer.call("POST", "/a2a", "[]").errorCode()).isEqualTo(-32600);
    assertThat(peer.call("POST", "/a2a", "{'id':'a','method':'GetTask'}").at("id")).isEqualTo("a");
    assertThat(peer.rpc("tasks/list", "{}").errorCode()).isEqualTo(-32601);
    assertThat(peer.rpc("GetTask", "[]").errorCode()).isEqualTo(-32602);
    assertThat(peer.rpc("GetTask", "{'id':'T9'}").errorCode()).isEqualTo(-32001);
    assertThat(peer.rpc("CancelTask", "{'id':'T1'}").errorCode()).isEqualTo(-32002);
    assertThat(peer.rpc("SubscribeToTask", "{'id':'T1'}").errorCode()).isEqualTo(-32004);
    assertThat(peer.rpc("GetExtendedAgentCard", "{}").errorCode()).isEqualTo(-32004);
    assertThat(peer.rpc("agent/getAuthenticatedExtendedCard", "{}").errorCode()).isEqualTo(-32007);
    assertThat(peer.get("/a2a").status()).isEqualTo(405);
  }

  @Test
  void givenVersionTakesOnlyItsOwnMethods() {
    Peer peer = serve();
    String task = "{'id':'" + peer.delegate("m") + "'}";

    assertThat(peer.with("A2A-Version", "1.0.1").rpc("GetTask", task).at("result.id"))
        .isEqualTo("T1");
    assertThat(peer.with("A2A-Version", "1.0").rpc("tasks/get", task).errorCode())
        .isEqualTo(-32601);
    assertThat(peer.with("A2A-Version", "0.3").rpc("GetTask", task).errorCode()).isEqualTo(-32601);
    assertThat(peer.with("A2A-Version", "2.0").rpc("GetTask", task).errorCode()).isEqualTo(-32009);
  }

  @Test
  void restErrorsHaveAStatusAndAReason() {
    Peer peer = serve();
    finish(peer.delegate("done"));

    assertRefused(peer.get("/a2a/tasks/T9"), 404, "TASK_NOT_FOUND");
    assertRefused(peer.get("/a2a/nothing"), 404, "METHOD_NOT_FOUND");
    assertRefused(peer.get("/a2a/tasks?pageSize=101"), 400, "INVALID_PARAMS");
    assertRefused(peer.get("/a2a/tasks?pageToken=made-up"), 400, "INVALID_PARAMS");
    assertRefused(peer.get("/a2a/tasks?status=asleep"), 400, "INVALID_PARAMS");
    assertRefused(peer.get("/a2a/tasks?A2A-Version=0.3"), 400, "VERSION_NOT_SUPPORTED");
    assertRefused(peer.get("/a2a/tasks/T1:subscribe"), 400, "UNSUPPORTED_OPERATION");
    assertRefused(peer.call("POST", "/a2a/tasks/T1:cancel", ""), 400, "TASK_NOT_CANCELABLE");
    assertRefused(peer.call("POST", "/a2a/message:send", "{"), 400, "PARSE_ERROR");
  }

  private static void assertRefused(Reply reply, int status, String reason) {
    assertThat(reply.at("error.details.0.reason")).as(reply.body()).isEqualTo(reason);
    assertThat(reply.status()).isEqualTo(status).isEqualTo(reply.errorCode());
  }
}
