package dev.agentlaunchpad.board.mcp;

import static dev.agentlaunchpad.board.mcp.PipeClient.INITIALIZE;
import static dev.agentlaunchpad.board.mcp.PipeClient.call;
import static dev.agentlaunchpad.board.mcp.PipeClient.payload;
import static dev.agentlaunchpad.board.mcp.PipeClient.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.spi.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A stdio server whose store makes writers wait, as it does behind a frozen process. */
@Timeout(60)
class StallTest extends BoardFixture {
  private static final String PING = request("'ping'", "ping", "{}");

  private final Semaphore stalled = new Semaphore(0);
  private final AtomicInteger writes = new AtomicInteger();
  private volatile CompletableFuture<Boolean> lock = CompletableFuture.completedFuture(true);
  private PipeClient client;
  private CompletableFuture<Void> server;

  @BeforeEach
  void freeze() throws IOException {
    board.close();
    board = Boards.builder().store(new Lockable()).open();
    addPlan();
    lock = new CompletableFuture<>();
    stalled.drainPermits();
    writes.set(0);
    client = new PipeClient();
    server = client.serve(board, "worker");
  }

  @AfterEach
  void disconnect() throws IOException {
    lock.complete(true);
    client.close();
    server.join();
  }

  private static String claim(int id, String task) {
    return call(id, "claim", "{'task_id':'" + task + "','agent_id':'agent-" + id + "'}");
  }

  private static String cancel(int id) {
    return "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}";
  }

  private void stallOn(String... lines) throws Exception {
    client.send(lines);
    stalled.acquire();
  }

  /** Returns once the server has read these, which the answer to a ping behind them shows. */
  private void queue(String... lines) throws IOException {
    client.send(lines);
    assertThat(client.ask(PING).get("id")).isEqualTo("ping");
  }

  private List<Tree> receive(int count) throws IOException {
    List<Tree> replies = new ArrayList<>();
    while (replies.size() < count) {
      replies.add(client.receive());
    }
    return replies;
  }

  @Test
  void whatNeedsNoBoardIsAnswered() throws Exception {
    stallOn(claim(1, "parser"));

    client.send(PING, request(2, "tools/list", "{}"), INITIALIZE, "not json");

    assertThat(receive(4))
        .extracting(it -> it.get("id"))
        .containsExactly("ping", 2L, "hello", null);
  }

  @Test
  void aPingThatCameWithTheStalledCallIsAnswered() throws Exception {
    stallOn(claim(1, "parser"), PING);

    assertThat(client.receive().get("id")).isEqualTo("ping");
  }

  @Test
  void aSecondStallIsRelievedLikeTheFirst() throws Exception {
    stallOn(claim(1, "parser"));
    queue();
    lock.complete(true);
    client.receive();
    lock = new CompletableFuture<>();

    stallOn(claim(2, "lexer"));

    assertThat(client.ask(PING).get("id")).isEqualTo("ping");
  }

  @Test
  void queuedCallsKeepTheirOrder() throws Exception {
    stallOn(claim(1, "parser"));
    queue(claim(2, "lexer"), claim(3, "lexer"), call(4, "list_tasks", "{}"));

    lock.complete(true);

    List<Tree> replies = receive(4);
    assertThat(replies).extracting(it -> it.get("id")).containsExactly(1L, 2L, 3L, 4L);
    assertThat(payload(replies.get(2)).get("error.code")).isEqualTo("ALREADY_CLAIMED");
    assertThat(payload(replies.get(3)).list("tasks")).isEmpty();
  }

  @Test
  void aQueuedCallThatIsCancelledNeverRuns() throws Exception {
    stallOn(claim(1, "parser"));
    queue(claim(2, "lexer"), cancel(2), call(3, "status", "{'task_id':'lexer'}"));

    lock.complete(true);

    List<Tree> replies = receive(2);
    assertThat(replies).extracting(it -> it.get("id")).containsExactly(1L, 3L);
    assertThat(payload(replies.get(1)).get("status")).isEqualTo("open");
  }

  @Test
  void aWaitThatIsCancelledDuringItsStalledFirstTryGetsNoReply() throws Exception {
    lock.complete(true);
    board.claim("parser", "holder");
    board.claim("lexer", "other");
    CompletableFuture<Boolean> slow = new CompletableFuture<>();
    try (PipeClient waiter = new PipeClient()) {
      var ended = waiter.serve(intercepting("worker", arguments -> slow.join()), "worker");
      waiter.send(call(1, "claim_next", "{'agent_id':'a','wait_seconds':50}"), cancel(1));
      assertThat(waiter.ask(PING).get("id")).isEqualTo("ping");

      slow.complete(true);

      assertThat(waiter.ask(call(2, "list_tasks", "{}")).get("id")).isEqualTo(2L);
      board.submit("parser", "holder", HASH);
      waiter.endInput();
      ended.join();
      assertThat(board.status("docs").status()).isEqualTo(Status.OPEN);
    }
  }

  @Test
  void queuedChangesFailWithTheStalledOneWhileReadsGoOn() throws Exception {
    stallOn(claim(1, "parser"));
    queue(
        claim(2, "lexer"),
        call(3, "claim_next", "{'agent_id':'a','wait_seconds':1}"),
        call(4, "status", "{'task_id':'lexer'}"));
    Thread.sleep(1_000);

    lock.complete(false);

    assertThat(receive(4))
        .extracting(it -> payload(it).toString().contains("The lock is held"))
        .containsExactly(true, true, true, false);
    assertThat(writes).hasValue(1);
  }

  @Test
  void aMalformedChangeBehindAStallIsStillCalledMalformed() throws Exception {
    stallOn(claim(1, "parser"));
    queue(call(2, "submit", "{'task_id':'parser','agent_id':'a','commit_hash':'short'}"));
    Thread.sleep(1_000);

    lock.complete(false);

    assertThat(payload(receive(2).get(1)).toString()).contains("INVALID_INPUT");
  }

  @Test
  void aFailureWithoutAStallIsNotShared() throws Exception {
    lock.complete(false);
    client.ask(claim(0, "parser"));
    writes.set(0);

    client.send(claim(1, "parser"), call(2, "list_tasks", "{}"), claim(3, "lexer"));

    receive(3);
    assertThat(writes).hasValue(2);
  }

  @Test
  void callsQueuedAtTheEndOfInputAreStillAnswered() throws Exception {
    stallOn(claim(1, "parser"));
    queue(claim(2, "lexer"));
    client.endInput();

    lock.complete(true);

    server.join();
    assertThat(receive(2)).extracting(it -> it.get("result.isError")).containsOnly(false);
  }

  @Test
  void onlySoMuchIsReadAhead() throws Exception {
    List<String> lines = new ArrayList<>(List.of(claim(1, "parser"), PING));
    lines.addAll(Collections.nCopies(20_000, call(2, "status", "{'task_id':'docs'}")));
    byte[] input = PipeClient.bytes(lines.toArray(String[]::new));
    ByteArrayInputStream in = new ByteArrayInputStream(input);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    var ended =
        CompletableFuture.runAsync(() -> StdioServer.serve(board, ToolSelection.core(), in, out));
    while (in.available() > input.length * 0.8) {
      Thread.sleep(10);
    }
    Thread.sleep(500);

    assertThat(in.available()).isGreaterThan(input.length / 2);
    lock.complete(true);
    ended.join();
    assertThat(out.toString(UTF_8).lines()).hasSize(lines.size());
  }

  /** A store whose writers wait for {@link #lock}, and fail if that says false. */
  private final class Lockable implements Store {
    private final Store memory = new MemoryStore();

    @Override
    public <T> T read(Function<Reader, T> work) {
      return memory.read(work);
    }

    @Override
    public <T> T write(Function<Writer, T> work) {
      writes.incrementAndGet();
      CompletableFuture<Boolean> awaited = lock;
      stalled.release();
      if (!awaited.join()) {
        throw new BoardException(ErrorCode.STORAGE_ERROR, "The lock is held.");
      }
      return memory.write(work);
    }

    @Override
    public void close() {}
  }
}
