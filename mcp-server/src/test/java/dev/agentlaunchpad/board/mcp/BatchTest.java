package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZE;
import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZED;
import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BatchTest extends BoardFixture {
  private static final String PING = request(9, "ping", "{}");
  private static final String CLAIM = call(1, "claim", "{'task_id':'parser','agent_id':'a'}");
  private static final String WAIT = call(2, "claim_next", "{'agent_id':'b','wait_seconds':50}");

  private PipeClient client;
  private CompletableFuture<Void> server;

  @BeforeEach
  void connect() throws IOException {
    add("{'id':'parser','title':'Parser'}", "{'id':'docs','title':'Docs','depends_on':['parser']}");
    client = new PipeClient();
    server = client.serve(board, "worker");
    client.ask(INITIALIZE.replace("2025-06-18", "2025-03-26"));
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
    server.join();
  }

  private static String batch(String... messages) {
    return "[" + String.join(",", messages) + "]";
  }

  @Test
  void theResponsesComeAsOneArray() throws IOException {
    Tree reply =
        client.ask(batch(CLAIM, INITIALIZED, call(2, "status", "{'task_id':'parser'}"), "7", PING));

    assertThat(reply.get("0.id")).isEqualTo(1L);
    assertThat(payload(reply.at("1")).get("claimed_by")).isEqualTo("a");
    assertThat(reply.get("2.error.code")).isEqualTo(-32600L);
    assertThat(reply.get("3.id")).isEqualTo(9L);
  }

  @Test
  void notificationsAloneGetNoReply() throws IOException {
    client.send(batch(INITIALIZED));

    assertThat(client.ask(PING).get("id")).isEqualTo(9L);
  }

  @Test
  void aWaitHoldsUpItsOwnBatchAlone() throws IOException {
    client.send(batch(CLAIM, WAIT));
    assertThat(client.ask(call(3, "list_tasks", "{}")).get("id")).isEqualTo(3L);

    board.submit("parser", "a", HASH);

    assertThat(payload(client.receive().at("1")).get("task.id")).isEqualTo("docs");
  }

  @Test
  void aCancelledWaitIsLeftOut() throws IOException {
    client.send(batch(CLAIM, WAIT));
    client.ask(call(3, "list_tasks", "{}"));

    Tree reply =
        client.ask("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':2}}");

    assertThat(reply.get("0.id")).isEqualTo(1L);
    assertThat(reply.toString()).doesNotContain("-32800");
  }

  @Test
  void anEmptyOneIsRefused() throws IOException {
    assertThat(client.ask("[]").get("error.code")).isEqualTo(-32600L);
  }

  @Test
  void laterRevisionsHaveNone() throws IOException {
    client.ask(INITIALIZE);

    assertThat(client.ask(batch(CLAIM)).text("error.message")).contains("2025-03-26");
    assertThat(board.status("parser").lease()).isNull();
  }
}
