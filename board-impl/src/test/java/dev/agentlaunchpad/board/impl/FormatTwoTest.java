package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One board as 1.1.0 wrote it to each store, and to a snapshot. The samples never change. */
class FormatTwoTest extends OnASample {
  private static final String DIGEST =
      "d9f718fbcc35846a51a2cddc760dc239ff430ac1bfb45582b8e60f1160791f96";

  @Override
  int format() {
    return 2;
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

  @Test
  void indexAndCounterOfFormatThreeFillAfterTheUpgrade() {
    assertThat(board.queries().followUps("landed")).isEmpty();
    assertThat(board.queries().summary().spending().estimatedRuns()).isZero();

    board.planner().revert("landed", "It is wrong");
    board.claim("T2", "me");
    Usage estimate = Usage.fromFields(Map.of("cost_usd", 1, "estimated", true));
    board.worker("me").recordRun("T2", null, Duration.ofSeconds(1), estimate, null);

    assertThat(board.queries().followUps("landed"))
        .extracting(task -> task.spec().reverts())
        .containsExactly("landed");
    assertThat(board.queries().summary().spending().estimatedRuns()).isEqualTo(1);
  }
}
