package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.ClaimOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WaitingTest extends BoardFixture {
  private PipeClient client;
  private CompletableFuture<Void> server;

  @BeforeEach
  void connect() throws IOException {
    add("{'id':'first','title':'First'}", "{'id':'next','title':'Next','depends_on':['first']}");
    board.claim("first", "holder");
    client = new PipeClient();
    server = client.serve(board, "worker");
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
    server.join();
  }

  private void startWaiting(int id) throws IOException {
    client.send(call(id, "claim_next", "{'agent_id':'agent-" + id + "','wait_seconds':'50'}"));
    assertThat(client.ask(call(0, "list_tasks", "{}")).get("id")).isEqualTo(0L);
  }

  /** A wait that was still on would come before this later one, and take the task. */
  private void assertNobodyElseWaits() {
    var later = board.worker("later").awaitNext(ClaimOptions.none(), Duration.ofSeconds(20));
    board.submit("first", "holder", HASH);
    assertThat(later.join().task()).isNotNull();
  }

  @Test
  void manyWaitersStallNothingAndOneGetsTheTask() throws IOException {
    int threads = Thread.activeCount();
    for (int id = 1; id <= 100; id++) {
      startWaiting(id);
    }
    assertThat(Thread.activeCount()).isLessThan(threads + 10);

    client.send(call(0, "submit", "{'task_id':'first','agent_id':'holder','commit_hash':'HASH'}"));
    List<Tree> replies = List.of(client.receive(), client.receive());

    Tree woken = replies.get(replies.get(0).get("id").equals(0L) ? 1 : 0);
    assertThat(payload(woken).get("task.id")).isEqualTo("next");
    assertThat(board.status("next").lease().agentId()).isEqualTo("agent-" + woken.get("id"));
  }

  @Test
  void aCancelledWaiterGetsNoReplyAndClaimsNothing() throws IOException {
    startWaiting(1);
    client.send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}");

    assertThat(client.ask(request(2, "ping", "{}")).get("id")).isEqualTo(2L);
    assertNobodyElseWaits();
  }

  @Test
  void theEndOfInputEndsTheWaitAndSaysSo() throws IOException {
    startWaiting(1);
    client.endInput();
    server.join();

    Tree reply = client.receive();
    assertThat(reply.get("id")).isEqualTo(1L);
    assertThat(reply.text("error.message")).contains("Nothing was claimed");
    assertNobodyElseWaits();
  }

  @Test
  void aWaitThatRunsOutGivesTheReason() throws IOException {
    Tree reply = client.ask(call(1, "claim_next", "{'agent_id':'a','wait_seconds':0.05}"));

    assertThat(payload(reply).get("reason")).isEqualTo("waiting");
  }
}
