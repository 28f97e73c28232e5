package dev.agentlaunchpad.board.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.spi.Store;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of a waiting caller while the store is away. */
class OutageTest extends ServerFixture {
  private static final String SEND =
      "{'message':{'messageId':'m1','role':'ROLE_USER','parts':[{'text':'Fix the parser'}]}}";

  private final Semaphore tokenChecks = new Semaphore(0);
  private volatile boolean isAway;
  private CompletableFuture<HttpResponse<String>> waiting;

  @BeforeEach
  void sendAndWait() throws InterruptedException {
    board.close();
    board = Boards.builder().store(new Unsteady()).warnings(expected -> {}).open();
    start(builder -> builder.warnings(expected -> {}));
    waiting = HTTP.sendAsync(post("/a2a/message:send", SEND).build(), BodyHandlers.ofString());
    tokenChecks.acquire();
  }

  @Test
  void itGetsItsResultOnceTheStoreIsBack() throws Exception {
    isAway = true;
    tokenChecks.drainPermits();
    tokenChecks.acquire();
    isAway = false;

    board.claim("T1", "agent-1");
    board.submit("T1", "agent-1", HASH);

    assertThat(waiting.join().body()).contains("TASK_STATE_COMPLETED");
  }

  @Test
  void theServerStillStops() {
    isAway = true;

    server.close();

    assertThat(waiting.join().statusCode()).isEqualTo(503);
  }

  private final class Unsteady implements Store {
    private final Store memory = new MemoryStore();

    @Override
    public <T> T read(Function<Reader, T> work) {
      boolean fails = isAway;
      // Only a response that is held open has its caller's token checked on this thread.
      if (Thread.currentThread().getName().equals("taskboard-streams")) {
        tokenChecks.release();
      }
      if (fails) {
        throw new BoardException(ErrorCode.STORAGE_ERROR, "The store is away.");
      }
      return memory.read(work);
    }

    @Override
    public <T> T write(Function<Writer, T> work) {
      return memory.write(work);
    }

    @Override
    public void close() {}
  }
}
