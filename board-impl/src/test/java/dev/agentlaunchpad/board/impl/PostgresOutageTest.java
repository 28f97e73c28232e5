package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Tests that take the server away, on a cluster of their own. */
@Timeout(180)
class PostgresOutageTest extends OnJsonFile {
  private static PostgresCluster cluster;

  @BeforeAll
  static void startCluster() {
    cluster = PostgresCluster.create();
  }

  @AfterAll
  static void removeCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Override
  protected Boards.Builder builder() {
    return super.builder().state(cluster.url()).boardName(folder.getFileName().toString());
  }

  @Test
  void callsFailDuringAnOutageAndTheSameBoardRecoversWithItsListener() throws Exception {
    Board board = boardOf(task("a"), task("b", "a"));
    board.claim("a", "agent-1");
    Board untouched = boardOf();
    CountDownLatch told = new CountDownLatch(1);
    boardOf()
        .queries()
        .follow(
            EventFilter.builder().taskId("b").build(),
            board.queries().lastSequence(),
            event -> told.countDown());

    cluster.crash();
    assertRetryable(() -> board.status("a"), "127.0.0.1");
    assertRefused(
        ErrorCode.STORAGE_ERROR, () -> board.submit("a", "agent-1", COMMIT), "Cannot use");
    assertThat(builder().inspect().isUsable()).isFalse();
    cluster.start();

    board.submit("a", "agent-1", COMMIT);
    assertThat(untouched.status("a").status()).isEqualTo(Status.SUBMITTED);
    board.claim("b", "agent-2");
    assertThat(told.await(60, TimeUnit.SECONDS)).isTrue();
  }

  /** The server then panics, and another of its processes may have written the commit's record. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void commitThatCannotWriteItsLogIsReportedAsUnknown() throws Exception {
    Board board = boardOf(task("a"));
    board.claim("a", "agent-1");
    for (String pid :
        cluster.sql(
            "postgres", "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'")) {
      List<String> command = new ArrayList<>(PostgresCluster.UNPRIVILEGED);
      command.addAll(List.of("prlimit", "--pid=" + pid, "--fsize=500000:"));
      new ProcessBuilder(command).start().waitFor();
    }
    try {
      assertRefused(
          ErrorCode.STORAGE_ERROR,
          () -> IntStream.range(0, 2000).forEach(i -> board.worker("agent-1").renew("a")),
          "unknown whether");
    } finally {
      cluster.crash();
      cluster.start();
    }
  }

  @Test
  void commitWhoseAnswerIsLostIsReportedAsUnknown() throws InterruptedException {
    Board board = boardOf(task("a"));
    // The server now commits and then waits for a standby, which leaves time to cut the line.
    restartWith("SET synchronous_standby_names = 'absent'");
    try {
      CompletableFuture<Void> claim =
          CompletableFuture.runAsync(
              () ->
                  assertRefused(
                      ErrorCode.STORAGE_ERROR,
                      () -> board.claim("a", "agent-1"),
                      "unknown whether"),
              job -> new Thread(job).start());
      while (!claim.isDone()) {
        cluster.sql(
            "postgres",
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
        Thread.sleep(20);
      }
      claim.join();
    } finally {
      restartWith("RESET synchronous_standby_names");
    }

    assertThat(history(board, "a")).containsOnlyOnce(EventType.CLAIMED);
  }

  @Test
  void crashUnderLoadLosesNothingAcknowledgedEvenIfTheServerWouldNotSync() throws Exception {
    restartWith("SET synchronous_commit = off");
    List<Board> boards = List.of(boardOf(), boardOf());
    Queue<String> acknowledged = new ConcurrentLinkedQueue<>();
    Semaphore progress = new Semaphore(0);
    AtomicBoolean stop = new AtomicBoolean();
    ExecutorService pool = Executors.newCachedThreadPool();
    List<Future<?>> writers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Board board = boards.get(i % 2);
      writers.add(pool.submit(() -> addUntil(stop, board, acknowledged, progress)));
    }
    try {
      for (int crashes = 0; crashes < 2; crashes++) {
        progress.acquire(50);
        cluster.crash();
        progress.drainPermits();
        cluster.start();
      }
      progress.acquire(50);
    } finally {
      stop.set(true);
      pool.shutdown();
    }
    for (Future<?> writer : writers) {
      writer.get();
    }
    restartWith("RESET synchronous_commit");

    assertThat(new HashSet<>(ids(boardOf().listTasks()))).containsAll(acknowledged);
  }

  private static void addUntil(
      AtomicBoolean stop, Board board, Queue<String> acknowledged, Semaphore progress) {
    while (!stop.get()) {
      String id = UUID.randomUUID().toString();
      try {
        board.planner().addTasks(List.of(task(id).build()));
        acknowledged.add(id);
        progress.release();
      } catch (BoardException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.STORAGE_ERROR);
        LockSupport.parkNanos(20_000_000);
      }
    }
  }

  private static void restartWith(String setting) {
    cluster.sql("postgres", "ALTER SYSTEM " + setting);
    cluster.crash();
    cluster.start();
  }
}
