package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No party holds up the rest. */
@Timeout(60)
class StallTest extends OnJsonFile {
  /** A store whose writer's lock is held elsewhere until the test lets each wait for it give up. */
  private static final class Frozen implements Store {
    final MemoryStore memory = new MemoryStore();
    final Semaphore waiting = new Semaphore(0);
    final Semaphore givesUp = new Semaphore(0);
    volatile boolean isFrozen;

    @Override
    public <T> T read(Function<Reader, T> work) {
      return memory.read(work);
    }

    @Override
    public <T> T write(Function<Writer, T> work) {
      if (isFrozen) {
        waiting.release();
        givesUp.acquireUninterruptibly();
        throw new BoardException(ErrorCode.STORAGE_ERROR, "still locked");
      }
      return memory.write(work);
    }

    @Override
    public void close() {}
  }

  private final Frozen frozen = new Frozen();

  private Board frozenBoard() {
    Board board = open(builder().store(frozen));
    board.planner().addTasks(List.of(task("a").build()));
    frozen.isFrozen = true;
    return board;
  }

  @Test
  void callsBehindAFrozenWriterShareOneDeadline() throws Exception {
    Board board = frozenBoard();
    List<FutureTask<Lease>> calls = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      FutureTask<Lease> call = new FutureTask<>(() -> board.claim("a", "me"));
      Thread thread = new Thread(call);
      thread.start();
      while (thread.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
      calls.add(call);
    }

    frozen.givesUp.release();

    assertThat(calls)
        .allSatisfy(call -> assertThatThrownBy(call::get).hasMessageContaining("still locked"));
    frozen.isFrozen = false;
    assertThat(board.claim("a", "me").taskId()).isEqualTo("a");
  }

  @Test
  void callsMadeTogetherWaitOnceAndTheirReadsSucceed() {
    Board board = frozenBoard();
    frozen.givesUp.release();

    List<CompletableFuture<Object>> results =
        board.together(
            List.<Supplier<Object>>of(
                () -> board.claim("a", "me"),
                () -> board.status("a"),
                () -> board.claim("a", "you")));

    assertThat(results)
        .extracting(CompletableFuture::isCompletedExceptionally)
        .containsExactly(true, false, true);
    assertThat(frozen.waiting.availablePermits()).isEqualTo(1);
  }

  @Test
  void slowRepositoryCheckDelaysOnlyItsOwnWaiter() throws Exception {
    Semaphore checking = new Semaphore(0);
    CompletableFuture<Boolean> answers = new CompletableFuture<>();
    Board board =
        open(
            builder()
                .repositoryChecker(
                    place -> {
                      checking.release();
                      answers.join();
                      return Optional.empty();
                    }));
    Board other =
        boardOf(
            task("gate"), task("slow", "gate").priority(1).repository("."), task("quick", "gate"));
    other.claim("gate", "other");
    CompletableFuture<NextClaim> first = board.worker("first").awaitNext(ClaimOptions.none(), null);
    CompletableFuture<NextClaim> second =
        board.worker("second").awaitNext(ClaimOptions.none(), null);

    try {
      other.submit("gate", "other", COMMIT);
      checking.acquire();

      assertThat(second.get().task().id()).isEqualTo("quick");
      assertThat(first).isNotDone();
    } finally {
      answers.complete(true);
    }
  }

  @Test
  void errorInAListenerStopsNoWaking() throws Exception {
    Board board = boardOf();
    board
        .queries()
        .watch(
            () -> {
              throw new AssertionError("broken listener");
            });
    CompletableFuture<NextClaim> waiting = board.worker("me").awaitNext(ClaimOptions.none(), null);
    board.worker("other").register(List.of());
    while (warnings.isEmpty()) {
      Thread.sleep(1);
    }

    boardOf(task("a"));

    assertThat(waiting.get().task().id()).isEqualTo("a");
    assertThat(warnings.get(0)).contains("broken listener");
  }

  @Test
  void followerThatThrowsGetsTheRestOfItsPage() throws Exception {
    Board board = boardOf(task("a"), task("b"), task("c"));
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();

    board
        .queries()
        .follow(
            EventFilter.builder().build(),
            0,
            event -> {
              seen.add(event.taskId());
              throw new IllegalStateException();
            });

    assertThat(List.of(seen.take(), seen.take(), seen.take())).containsExactly("a", "b", "c");
  }
}
