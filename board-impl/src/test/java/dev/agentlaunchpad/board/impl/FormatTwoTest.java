package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One board as 1.1.0 wrote it to each store, and to a snapshot. The samples never change. */
class FormatTwoTest extends OnEveryStore {
  private static final String DIGEST =
      "d9f718fbcc35846a51a2cddc760dc239ff430ac1bfb45582b8e60f1160791f96";

  private Board board;

  @BeforeEach
  void openTheSample() throws IOException {
    clock.advance(Duration.between(clock.instant(), Instant.parse("2026-03-01T09:01:00Z")));
    Boards.Builder builder = builder();
    switch (store()) {
      case MEMORY ->
          open(builder)
              .admin()
              .restore(new ByteArrayInputStream(sample("internal/snapshot/version-2.json")));
      case JSON -> Files.write(folder.resolve("state.json"), sample("state-2.json"));
      case SQLITE -> Files.write(folder.resolve("state.db"), sample("schema-2.db"));
      case POSTGRES -> {
        PostgresCluster cluster = PostgresCluster.shared();
        String database = cluster.newDatabase("");
        cluster.sql(database, new String(sample("schema-2.sql"), UTF_8));
        builder.state(cluster.url(database)).boardName("default");
      }
    }
    board = open(builder);
  }

  @Test
  void opensWhole() {
    Task landed = board.status("landed");

    assertThat(board.admin().digest()).isEqualTo(DIGEST);
    assertThat(board.queries().gates()).containsExactly(Gate.CHECK);
    assertThat(landed.target()).isEqualTo("main");
    assertThat(landed.submission().landedCommit()).isEqualTo("c".repeat(40));
    assertThat(landed.submission().receipt())
        .extracting(Submission.Pass::gate, Submission.Pass::agentId)
        .containsExactly(
            tuple(Gate.CHECK, "ci"), tuple(Gate.REVIEW, "reviewer"), tuple(Gate.LAND, "ci"));
    assertThat(board.queries().earlierHandIns("landed", PageRequest.first()).items())
        .extracting(event -> event.submission().summary(), Event::text)
        .containsExactly(tuple("Round a", "Red tests"));
    assertThat(board.queries().history("landed", PageRequest.first()).items())
        .filteredOn(event -> event.usage() != null)
        .extracting(Event::duration, event -> event.usage().costUsd().toString())
        .containsExactly(tuple(Duration.ofMillis(61_500), "0.25"));
    assertThat(board.status("epic").children().total()).isEqualTo(6);
    assertThat(board.status("covered").gate()).isEqualTo(Gate.REVIEW);
    assertThat(board.status("at-gate").lease().agentId()).isEqualTo("ci");
    assertThat(board.status("waiting").blockedBy()).containsExactly("split");
    assertThat(board.sideTable("notes").entries())
        .isEqualTo(store() == TestStore.MEMORY ? Map.of() : Map.of("key", "value"));
  }

  @Test
  void filedTaskHasItsCauseBeforeAndAfterTheUpgrade() {
    assertThat(board.status("T1").blockCause()).isEqualTo(BlockCause.FILED);

    board.admin().reap();

    assertThat(board.status("T1").blockCause()).isEqualTo(BlockCause.FILED);
    assertThat(board.admin().digest()).isEqualTo(DIGEST);
  }

  @Test
  void reasonThatReadsLikeAFilingDoesNotMakeOne() {
    board.claim("T2", "me");
    board.worker("me").block("T2", board.status("T1").reason());
    ByteArrayOutputStream snapshot = new ByteArrayOutputStream();
    board.admin().snapshot(snapshot);
    board.admin().restore(new ByteArrayInputStream(snapshot.toByteArray()));

    assertThat(board.status("T2").blockCause()).isEqualTo(BlockCause.ON_HOLD);
    assertThat(board.status("T1").blockCause()).isEqualTo(BlockCause.FILED);
    assertThat(board.status("T3").blockCause()).isNull();
  }

  @Test
  void workGoesOn() {
    assertThat(ids(board.listTasks())).containsExactly("T2", "revoked", "T3");

    board.planner("ci").judge("at-gate", Verdict.approve(Gate.CHECK, null));

    assertThat(board.status("at-gate").status()).isEqualTo(Status.SUBMITTED);
    assertThat(board.status("epic").children().submitted()).isEqualTo(2);
  }

  private static byte[] sample(String name) throws IOException {
    try (InputStream in = FormatTwoTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }
}
