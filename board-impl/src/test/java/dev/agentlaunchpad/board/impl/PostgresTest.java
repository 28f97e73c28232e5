package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PostgresTest extends BoardFixture {
  private static final String TABLES =
      "SELECT tablename FROM pg_tables WHERE schemaname = 'taskboard'";

  private final PostgresCluster cluster = PostgresCluster.shared();

  @Override
  protected TestStore store() {
    return TestStore.POSTGRES;
  }

  private Boards.Builder in(String database) {
    return builder().state(cluster.url(database));
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, job -> new Thread(job).start());
  }

  @Test
  void boardsThatStartTogetherMigrateOnce() {
    String database = cluster.newDatabase("");
    List<CompletableFuture<Board>> starts =
        IntStream.range(0, 8)
            .mapToObj(i -> in(database).boardName("board " + i % 2))
            .map(builder -> inBackground(builder::open))
            .toList();
    starts.forEach(start -> start.join().close());

    assertThat(cluster.sql(database, "SELECT version FROM taskboard.migrations"))
        .containsExactly("1", "2", "3");
    assertThat(cluster.sql(database, "SELECT name FROM taskboard.boards")).hasSize(2);
  }

  @Test
  void foreignSchemaIsRefusedUntouched() {
    String database = cluster.newDatabase("");
    cluster.sql(
        database, "CREATE SCHEMA taskboard; CREATE TABLE taskboard.migrations (version int)");

    assertNeedsRestart(() -> in(database).open(), "not Taskboard's");
    assertThat(cluster.sql(database, TABLES)).containsExactly("migrations");
  }

  @Test
  void newerSchemaIsRefusedUntouchedEvenByABoardThatIsOpen() {
    String database = cluster.newDatabase("");
    Board running = open(in(database));
    cluster.sql(database, "INSERT INTO taskboard.migrations VALUES (99)");

    assertNeedsRestart(() -> running.admin().reset(), "schema version 99");
    assertNeedsRestart(() -> in(database).boardName("b").open(), "upgrade");
    assertThat(cluster.sql(database, "SELECT name FROM taskboard.boards")).hasSize(1);
    assertThat(cluster.sql(database, "SELECT key FROM taskboard.documents")).isEmpty();
  }

  @Test
  void databaseThatCannotHoldAllTextIsRefused() {
    String database = cluster.newDatabase("ENCODING 'LATIN1'");
    assertNeedsRestart(() -> in(database).open(), "LATIN1", "UTF8");
  }

  @Test
  void userWhoOwnsOnlyAnEmptySchemaGetsABoard() {
    String database = cluster.newDatabase("");
    cluster.sql(
        database,
        "CREATE USER modest PASSWORD 'a@b/c'; CREATE SCHEMA taskboard AUTHORIZATION modest;"
            + " CREATE TABLE public.documents (theirs int)");

    Board board =
        open(
            builder()
                .state("postgres://modest:a%40b%2Fc@127.0.0.1:" + cluster.port() + "/" + database));
    board.admin().populate("sprint_demo");

    assertThat(board.listTasks()).isNotEmpty();
  }

  @Test
  void missingBoardIsMadeNeitherByATypoNorByAReader() {
    String database = cluster.newDatabase("");

    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> in(database).boardName("typo").createIfMissing(false).open(),
        "no board",
        "typo");
    assertThat(open(in(database).readOnly(true)).listTasks()).isEmpty();
    assertThat(cluster.sql(database, TABLES)).isEmpty();
  }

  @Test
  void boardsOfOneDatabaseShareNeitherTasksNorTheLock() {
    Board one = boardOf(task("a"));
    Board other = open(builder().boardName("'; other " + UUID.randomUUID()));
    other.planner().addTasks(List.of(task("a").build(), task("b").build()));
    one.claim("a", "agent-1");

    one.sideTable("lock").update("k", none -> Optional.of(other.claim("b", "agent-1").taskId()));
    assertThat(other.status("a").status()).isEqualTo(Status.OPEN);
    other.admin().reset();

    assertThat(ids(one.listTasks("agent-1"))).containsExactly("a");
  }

  @Test
  void leasesFollowTheClockOfTheDatabase() {
    String database = cluster.newDatabase("");
    cluster.sql(
        database,
        "CREATE TABLE public.clock AS SELECT timestamptz '2001-01-01T00:00:00Z' AS time;"
            + " CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz"
            + " LANGUAGE sql AS 'SELECT time FROM public.clock';"
            + (" ALTER DATABASE " + database + " SET search_path = public, pg_catalog"));
    Board board = open(Boards.builder().state(cluster.url(database)).createIfMissing(true));
    board.planner().addTasks(List.of(task("a").build()));

    assertThat(board.claim("a", "agent-1").expiresAt()).isEqualTo("2001-01-01T00:30:00Z");
    assertThat(board.status("a").status()).isEqualTo(Status.CLAIMED);
    cluster.sql(database, "UPDATE clock SET time = time + interval '30 minutes'");
    assertThat(board.status("a").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void commitWakesAListenerThatDoesNotPoll() throws Exception {
    Board writer = open(builder().boardName("listened to"));
    try (JdbcStore store =
        JdbcStore.postgres(PostgresUrl.parse(cluster.url(), Map.of()), "listened to")) {
      assertThat(store.hasBoard()).isTrue();
      store.awaitChange(Duration.ofHours(1));
      FutureTask<Boolean> woken =
          new FutureTask<>(
              () -> {
                store.awaitChange(Duration.ofMinutes(1));
                return true;
              });
      new Thread(woken).start();
      assertThatThrownBy(() -> woken.get(300, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);

      writer.planner().addTasks(List.of(task("a").build()));

      assertThat(woken.get(30, TimeUnit.SECONDS)).isTrue();
    }
  }

  @Test
  @Tag("slow")
  void frozenWriterLosesTheLockAndItsChange() {
    Board frozen = boardOf(task("a"));
    Board rival = boardOf();

    assertRefused(
        ErrorCode.STORAGE_ERROR,
        () ->
            frozen
                .sideTable("notes")
                .update(
                    "k",
                    none ->
                        Optional.of(
                            inBackground(() -> rival.claim("a", "rival")).join().taskId())));

    assertThat(frozen.status("a").status()).isEqualTo(Status.CLAIMED);
    assertThat(frozen.sideTable("notes").entries()).isEmpty();
  }

  @Test
  @Tag("slow")
  void frozenWriterThatTheServersTimeoutMissesIsEndedByTheNext() throws SQLException {
    Board board = open(builder().boardName("held"));
    try (Connection holder = cluster.connect("postgres")) {
      holder.setAutoCommit(false);
      Sql.run(
          holder,
          "SELECT pg_advisory_xact_lock(x'5441534B'::int, id) FROM taskboard.boards WHERE name = 'held'");

      board.admin().checkHealth();

      assertThat(holder.isValid(5)).isFalse();
    }
  }

  @Test
  @Tag("slow")
  void busyWriterKeepsTheLockThoughItSendsNothing() {
    Board busy = boardOf(task("a"));
    Board rival = boardOf();
    AtomicReference<CompletableFuture<Lease>> claim = new AtomicReference<>();

    busy.sideTable("notes")
        .update(
            "k",
            none -> {
              claim.set(inBackground(() -> rival.claim("a", "rival")));
              for (long start = System.nanoTime(); System.nanoTime() - start < 6_500_000_000L; ) {
                Thread.onSpinWait();
              }
              return Optional.of(claim.get().isDone() ? "overtaken" : "kept");
            });

    assertThat(claim.get().join().agentId()).isEqualTo("rival");
    assertThat(rival.sideTable("notes").get("k")).contains("kept");
  }

  @Test
  void hostsConnectionIsReturnedAsItCame() throws SQLException {
    try (HikariDataSource source = new HikariDataSource()) {
      source.setJdbcUrl("jdbc:postgresql://127.0.0.1:" + cluster.port() + "/postgres");
      source.setUsername(PostgresCluster.USER);
      source.setPassword(PostgresCluster.PASSWORD);
      source.setAutoCommit(false);
      source.setMaximumPoolSize(1);
      Board board = open(builder().dataSource(source));
      board.planner().addTasks(List.of(task("a").build()));
      assertRefused(ErrorCode.TASK_NOT_FOUND, () -> board.claim("b", "agent-1"));
      cluster.sql(
          "postgres",
          "SELECT pg_terminate_backend(" + ask(source, "SELECT pg_backend_pid()") + ", 9000)");
      board.claim("a", "agent-1");
      board.close();

      assertThat(boardOf().status("a").status()).isEqualTo(Status.CLAIMED);
      assertThat(ask(source, "SHOW enable_seqscan")).isEqualTo("on");
      assertThat(ask(source, "SHOW idle_in_transaction_session_timeout")).isEqualTo("0");
    }
  }

  private static String ask(DataSource source, String sql) throws SQLException {
    try (Connection connection = source.getConnection()) {
      return Sql.run(connection, sql).get(0);
    }
  }

  @Test
  void passwordIsInNoMessageAndNoReport() {
    boardOf();
    String wrong = cluster.url().replace(PostgresCluster.PASSWORD, "s3cret-but-wrong");

    for (String url : List.of(wrong, cluster.url("absent"), cluster.url() + "?sslmode=nonsense")) {
      StringWriter trace = new StringWriter();
      assertThatThrownBy(() -> builder().state(url).open())
          .hasMessageContaining("tester@127.0.0.1")
          .satisfies(failure -> failure.printStackTrace(new PrintWriter(trace)));
      assertThat(trace.toString()).doesNotContain("s3cret");
    }
    assertThat(builder().inspect().location()).contains("127.0.0.1").doesNotContain("s3cret");
  }
}
