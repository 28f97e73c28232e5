package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The person has an uncommitted edit to a file that a, the first in the queue, changes. */
class SteppingAsideTest extends OnAProject {
  private Running running;

  @BeforeEach
  void landWhatCanLand() throws Exception {
    handIn("a", "echo theirs >shared");
    handIn("b", "touch b");
    sh("echo mine >shared");
    running = start(runner().jobs(0).checks(2).attempts(1));
    await(() -> status("b") == Status.SUBMITTED && board.status("a").reason() != null);
  }

  @Test
  void onlyTheWorkThatTouchesTheEditWaits() throws Exception {
    assertThat(landedBy("b")).containsExactly("b");
    assertThat(board.status("a").gate()).isEqualTo(Gate.LAND);
    assertThat(sh("git show main:shared; cat shared")).isEqualTo("start\nmine");
  }

  @Test
  void theReasonNamesTheFile() {
    assertThat(board.status("a").reason()).contains("shared");
  }

  @Test
  void theWorkLandsOnceTheEditIsGone() throws Exception {
    sh("echo start >shared");
    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("cat shared")).isEqualTo("theirs");
    assertThat(board.status("a").reason()).isNull();
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void theWorkCanBeRejected() throws Exception {
    board.planner("lead").judge("a", Verdict.reject(Gate.LAND, "I am changing that file"));
    await(() -> running.runner().state().queue().isEmpty());
    assertThat(board.status("a").gate()).isNull();
    assertThat(sh("git show main:shared; cat shared")).isEqualTo("start\nmine");
  }

  @Test
  void theWorkCanBeCancelled() throws Exception {
    board.planner("lead").cancel("a", "I did it myself");
    running.finish();
    assertThat(status("a")).isEqualTo(Status.CANCELLED);
    assertThat(sh("git show main:shared; cat shared")).isEqualTo("start\nmine");
  }
}
