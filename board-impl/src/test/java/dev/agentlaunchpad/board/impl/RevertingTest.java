package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Revert;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A planner has finished work undone. */
class RevertingTest extends OnEveryStore {
  private static final String COMMIT = "a".repeat(40);

  private Board withWorkDone() {
    Board board =
        boardOf(
            task("a"), task("open").dependsOn(List.of("a")), task("held").dependsOn(List.of("a")));
    board.claim("a", "me");
    board.submit("a", "me", COMMIT);
    board.claim("held", "me");
    return board;
  }

  @Test
  void briefSaysWhatToUndo() {
    Board board = withWorkDone();
    board.planner().setGates(Set.of(Gate.REVIEW));

    Task revert = board.planner().revert("a", "It is slow").followUp();

    assertThat(board.worker("you").claimNext().brief().description())
        .contains(COMMIT, "It is slow");
    assertThat(revert.gates()).containsExactly(Gate.REVIEW);
    assertThat(revert.spec().reverts()).isEqualTo("a");
    assertThat(boardOf().queries().followUps("a")).map(Task::id).containsExactly(revert.id());
  }

  @Test
  void onlyUnstartedDependentsAreBlocked() {
    Board board = withWorkDone();

    Revert revert = board.planner().revert("a", "It is slow");

    assertThat(revert.blocked()).containsExactly("open");
    assertThat(revert.alreadyStarted()).containsExactly("held");
    assertThat(board.status("open").reason()).contains("which T1 reverts");
  }

  @Test
  void secondRevertIsRefusedUntilTheFirstIsCancelled() {
    Board board = withWorkDone();
    board.planner().revert("a", "It is slow");

    assertRefused(ErrorCode.CONFLICT, () -> board.planner().revert("a", "Again"), "T1");
    board.planner().cancel("T1", null);
    assertThat(board.planner().revert("a", "Again").followUp().id()).isEqualTo("T2");
  }

  @Test
  void onlyWorkThatIsDoneWithACommitCanBeReverted() {
    Board board = withWorkDone();
    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> board.planner().revert("held", "No"), "not done");

    board.worker("me").complete("held", Completion.builder().summary("Thought").build());
    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION,
        () -> board.planner().revert("held", "No"),
        "without a commit");
  }

  @Test
  void aTaskStaysBlockedUntilEachRevertedDependencyIsRedone() {
    Board board = boardOf(task("a"), task("b"), task("both", "a", "b"));
    for (String id : List.of("a", "b")) {
      finish(board, id, "me");
      board.planner().revert(id, "It is slow");
    }

    board.planner().redo("a", "Make it fast");
    assertThat(board.status("both").blockCause()).isEqualTo(BlockCause.REVERTED);

    board.planner().redo("b", "Make it fast");
    assertThat(board.status("both").status()).isEqualTo(Status.OPEN);
  }

  @Test
  void redoComesBetweenTheRevertAndWhatThatBlocked() {
    Board board = withWorkDone();
    board.planner().revert("a", "It is slow");

    Task again = board.planner().redo("a", "Make it fast").followUp();

    assertThat(again.spec().redoes()).isEqualTo("a");
    assertThat(again.blockedBy()).containsExactly("T1");
    assertThat(board.status("open"))
        .extracting(Task::status, Task::blockedBy)
        .containsExactly(Status.OPEN, List.of(again.id()));
  }
}
