package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A planner stops work, and lets it go on. */
class BlockingTest extends OnEveryStore {
  private static final String COMMIT = "a".repeat(40);

  private Board withWorkToLand() {
    Board board = boardOf(task("a"), task("b"));
    board.planner().setGates(Set.of(Gate.REVIEW, Gate.LAND));
    board.claim("a", "me");
    board.submit("a", "me", COMMIT);
    board.planner("ann").approve("a", null);
    return board;
  }

  @Test
  void blockEndsAnyonesLeaseAtNoCost() {
    Board board = boardOf(task("a"), task("b"));
    board.claim("a", "me");

    assertThat(board.planner("lead").block(List.of("a", "b"), "Wait"))
        .allSatisfy(
            task ->
                assertThat(task)
                    .extracting(
                        Task::status, Task::lease, Task::attempts, Task::setbacks, Task::reason)
                    .containsExactly(Status.BLOCKED, null, 0, 0, "Wait"));
    assertThat(board.planner().unblock(List.of("a", "b"), null)).allMatch(Task::isReady);
  }

  @Test
  void landingInProgressRefusesTheWholeBatch() {
    Board board = withWorkToLand();
    board.worker("queue").claim("a", ClaimOptions.builder().gate(Gate.LAND).build());

    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.planner().block(List.of("b", "a"), null));
    assertThat(board.status("b").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void unblockChangesAllOrNone() {
    Board board = boardOf(task("a"), task("b"));
    board.planner().block(List.of("a"), null);

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> board.planner().unblock(List.of("a", "b"), null));
    assertThat(board.status("a").status()).isEqualTo(Status.BLOCKED);
  }

  @Test
  void workerCannotBlockHandedInWork() {
    Board board = withWorkToLand();

    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> board.worker("me").block("a", "Hm"));
  }

  @Test
  void handedInWorkReturnsToItsGateWithItsApproval() {
    Board board = withWorkToLand();
    board.planner().block(List.of("a"), null);
    assertThat(board.queries().earlierHandIns("a", PageRequest.first(9)).items()).hasSize(1);

    Task task = boardOf().planner().unblock("a", null);

    assertThat(task.gate()).isEqualTo(Gate.LAND);
    assertThat(task.submission())
        .extracting(Submission::commitHash, Submission::approvedBy)
        .containsExactly(COMMIT, "ann");
    assertThat(board.queries().earlierHandIns("a", PageRequest.first(9)).items()).isEmpty();
  }

  @Test
  void noteSendsHandedInWorkToAnAgent() {
    Board board = withWorkToLand();
    board.planner().block(List.of("a"), null);

    assertThat(board.planner().unblock("a", "Use a table").isReady()).isTrue();
    assertThat(board.queries().brief("a").handIn().commitHash()).isEqualTo(COMMIT);
  }

  @Test
  void editSendsHandedInWorkToAnAgent() {
    Board board = withWorkToLand();
    board.planner().block(List.of("a"), null);
    clock.advance(Duration.ofSeconds(1));
    board.planner().updateTask("a", spec -> spec.description("Something else"));

    assertThat(board.planner().unblock("a", null).isReady()).isTrue();
  }
}
