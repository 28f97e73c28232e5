package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A planner stops work during a run. */
class BlockTest extends OnAProject {
  @Test
  void agentIsStoppedWithItsWorkSaved() throws Exception {
    add("a");
    String agent = "[ -e half ] && exit; touch half; echo $$ >$T/pid; " + pauseAt("work");
    Running running = start(runner(agent));
    awaitPoint("work");

    board.planner("lead").block(List.of("a"), "Wrong way");

    assertThat(running.finish()).isFalse();
    assertThat(isRunning("pid")).isFalse();
    assertThat(said()).contains("Stopped a; it is now blocked. Wrong way");
    assertThat(filesOn(taskBranch())).contains("half");
    assertThat(events("a", EventType.RAN)).hasSize(1);
    assertThat(board.status("a").attempts()).isZero();

    board.planner("lead").unblock("a", null);
    assertAllLands(runner(agent));
    assertThat(landedBy("a")).containsExactly("half");
  }

  @Test
  void filesThatGitCannotTakeAreNamed() throws Exception {
    add("a");
    Running running = start(runner("touch half; git init -q vendor; " + pauseAt("work")));
    awaitPoint("work");

    board.planner("lead").block(List.of("a"), null);

    assertThat(running.finish()).isFalse();
    String place = sh("dirname $(find $T/.local -name half)");
    assertThat(said()).contains(place);
    assertThat(texts("a", EventType.RAN)).singleElement().asString().contains(place);
  }

  @Test
  void queuedWorkLandsLaterWithNoOtherAttempt() throws Exception {
    add("a");
    String check = "[ -e a ] || exit 0; echo $$ >$T/pid; " + pauseAt("check");
    Running running = start(runner(WRITE).check(check));
    awaitPoint("check");

    board.planner("lead").block(List.of("a"), null);

    assertThat(running.finish()).isFalse();
    assertThat(isRunning("pid")).isFalse();
    assertThat(checkResults("a")).containsExactly(CheckResult.CANCELLED);
    assertThat(status("a")).isEqualTo(Status.BLOCKED);

    resume("check");
    board.planner("lead").unblock("a", null);
    assertAllLands(runner("exit 1").check(check));
    assertThat(landedBy("a")).containsExactly("a");
  }
}
