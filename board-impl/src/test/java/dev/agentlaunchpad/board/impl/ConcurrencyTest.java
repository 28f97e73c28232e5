package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ConcurrencyTest extends OnEveryStore {
  private static <T> List<T> race(int threads, Function<Integer, T> racer) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    CyclicBarrier start = new CyclicBarrier(threads);
    try {
      List<Future<T>> futures = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        int index = i;
        futures.add(
            pool.submit(
                () -> {
                  start.await();
                  return racer.apply(index);
                }));
      }
      List<T> results = new ArrayList<>();
      for (Future<T> future : futures) {
        results.add(future.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  private static String outcome(Runnable call) {
    try {
      call.run();
      return "won";
    } catch (BoardException e) {
      return e.code().name();
    }
  }

  private static TaskSpec.Builder[] many(int count) {
    return IntStream.range(0, count).mapToObj(i -> task("t" + i)).toArray(TaskSpec.Builder[]::new);
  }

  @Test
  void raceForATaskHasOneWinner() throws Exception {
    List<Board> boards = List.of(boardOf(task("a")), boardOf());

    assertThat(race(8, i -> outcome(() -> boards.get(i % 2).claim("a", "agent-" + i))))
        .containsOnly("won", "ALREADY_CLAIMED")
        .containsOnlyOnce("won");
  }

  @Test
  void agentRacingItselfGetsOneLease() throws Exception {
    List<Board> boards = List.of(boardOf(many(8)), boardOf());

    assertThat(race(8, i -> outcome(() -> boards.get(i % 2).claim("t" + i, "me"))))
        .containsOnly("won", "LEASE_LIMIT")
        .containsOnlyOnce("won");
  }

  @Test
  void threadsDrainABoardDoingEachTaskOnce() throws Exception {
    List<Board> boards = List.of(boardOf(many(150)), boardOf());

    List<List<String>> done =
        race(
            12,
            i -> {
              Worker worker = boards.get(i % 2).worker("agent-" + i);
              List<String> mine = new ArrayList<>();
              for (Task task; (task = worker.claimNext().task()) != null; ) {
                mine.add(worker.complete(task.id(), Completion.of("Done")).task().id());
              }
              return mine;
            });

    assertThat(done.stream().flatMap(List::stream)).hasSize(150).doesNotHaveDuplicates();
    assertThat(boardOf().queries().lastSequence()).isEqualTo(450);
  }

  @Test
  void callsMadeTogetherSucceedAndFailOneByOne() {
    Board board = boardOf(task("a"), task("b", "a"));
    List<Supplier<Object>> calls =
        List.of(
            () -> board.claim("b", "me"),
            () -> board.claim("a", "me"),
            () -> board.submit("a", "me", COMMIT),
            () -> ids(board.listTasks()));

    List<CompletableFuture<Object>> results = board.together(calls);

    assertThat(results)
        .extracting(CompletableFuture::isCompletedExceptionally)
        .containsExactly(true, false, false, false);
    assertThat(results.get(3)).isCompletedWithValue(List.of("b"));
    assertThat(ids(boardOf().listTasks())).containsExactly("b");
  }

  @Test
  void callThatFailsHalfwayDoesNotSpoilItsGroup() {
    Board board =
        boardOf(
            task("a").maxAttempts(1),
            task("b").maxAttempts(1).criteria(List.of(Criterion.of("c", "Green"))),
            task("c"));
    List.of("a", "b").forEach(id -> board.claim(id, id));
    clock.advance(LEASE);
    List<Supplier<Object>> calls =
        List.of(
            () -> board.claim("c", "me"),
            () -> board.planner().recoverAll(Recovery.COMPLETED, Completion.of(null)));

    assertThat(board.together(calls))
        .extracting(CompletableFuture::isCompletedExceptionally)
        .containsExactly(false, true);
    assertThat(board.status("a").status()).isEqualTo(Status.FAILED);
    assertThat(history(board, "c")).containsExactly(EventType.ADDED, EventType.CLAIMED);
  }

  @Test
  void interruptedThreadStillCommitsAndKeepsItsFlag() {
    Board board = boardOf(task("a"));
    Thread.currentThread().interrupt();
    try {
      board.claim("a", "me");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(board.submit("a", "me", COMMIT).status()).isEqualTo(Status.SUBMITTED);
  }
}
