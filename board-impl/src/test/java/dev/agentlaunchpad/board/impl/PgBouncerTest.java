package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PgBouncerTest extends BoardFixture {
  private static PgBouncer pooler;

  private final String database = PostgresCluster.shared().newDatabase("");

  @BeforeAll
  static void startPooler() throws Exception {
    pooler = new PgBouncer(PostgresCluster.shared());
  }

  @AfterAll
  static void stopPooler() {
    if (pooler != null) {
      pooler.close();
    }
  }

  @Override
  protected TestStore store() {
    return TestStore.POSTGRES;
  }

  @Override
  protected Boards.Builder builder() {
    return super.builder().state(pooler.url(database)).boardName("pooled");
  }

  @Test
  void eachCommandFindsWhatTheOneBeforeDid() {
    boardOf(task("a")).close();
    boardOf().claim("a", "me");
    boardOf().submit("a", "me", COMMIT);

    assertThat(boardOf().status("a").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void callsThatOverlapEachGetATaskOfTheirOwn() {
    List<Board> boards = List.of(boardOf(), boardOf());
    boardOf()
        .planner()
        .addTasks(IntStream.range(0, 24).mapToObj(i -> task("t" + i).build()).toList());

    List<CompletableFuture<String>> claims =
        IntStream.range(0, 24)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          Board board = boards.get(i % 2);
                          return board.status(board.worker("a" + i).claimNext().task().id()).id();
                        },
                        job -> new Thread(job).start()))
            .toList();

    assertThat(claims.stream().map(CompletableFuture::join)).doesNotHaveDuplicates().hasSize(24);
  }

  @Test
  void waiterWakesWhenAnotherBoardSubmitsItsDependency() throws Exception {
    Board other = boardOf(task("a"), task("b", "a"));
    other.claim("a", "other");
    CompletableFuture<NextClaim> waiting =
        boardOf().worker("me").awaitNext(ClaimOptions.none(), null);

    other.submit("a", "other", COMMIT);

    assertThat(waiting.get().task().id()).isEqualTo("b");
  }

  @Test
  void waitingReliesOnNoNotification() throws Exception {
    boardOf();
    try (JdbcStore store =
        JdbcStore.postgres(PostgresUrl.parse(pooler.url(database), Map.of()), "pooled")) {
      assertThat(store.hasBoard()).isTrue();

      store.awaitChange(Duration.ofHours(1));
      store.awaitChange(Duration.ofHours(1));

      String listening =
          "SELECT query FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = ";
      assertThat(PostgresCluster.shared().sql("postgres", listening + "'" + database + "'"))
          .isEmpty();
    }
  }
}
