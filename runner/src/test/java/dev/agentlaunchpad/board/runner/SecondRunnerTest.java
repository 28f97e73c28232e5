package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Live runners for one target have to judge alike. */
class SecondRunnerTest extends OnAProject {
  @ParameterizedTest
  @ValueSource(strings = {"check", "noCheck", "setup", "protect", "unprotect", "hooks", "reviewer"})
  void oneThatJudgesDifferentlyIsRefused(String difference) throws Exception {
    runUntilIdle(runner(WRITE).stay(true));
    Runner.Builder second =
        switch (difference) {
          case "check" -> runner(WRITE).check("true");
          case "noCheck" -> runner(WRITE).noCheck();
          case "setup" -> runner(WRITE).setup("true");
          case "protect" -> runner(WRITE).protect("shared");
          case "unprotect" -> runner(WRITE).unprotect("taskboard.yaml");
          case "hooks" -> runner(WRITE).noHooks();
          default -> runner(WRITE).reviewerCommand(APPROVE);
        };
    assertThatThrownBy(() -> second.build().run())
        .isInstanceOf(BoardException.class)
        .hasMessageContaining("main");
  }

  @Test
  void oneWithAnotherAgentMayJoin() throws Exception {
    runUntilIdle(runner(WRITE).stay(true));
    assertThat(run(runner("touch other").jobs(2))).isTrue();
  }

  @Test
  void oneForAnotherTargetMayJudgeDifferently() throws Exception {
    sh("git branch release");
    runUntilIdle(runner(WRITE).stay(true));
    assertThat(run(runner(WRITE).into("release").noCheck())).isTrue();
  }

  @Test
  void aRunnerThatHasEndedBindsNoOther() throws Exception {
    runUntilIdle(runner(WRITE).stay(true)).stop();
    add("a");
    assertAllLands(runner(WRITE).noCheck());
  }

  @Test
  void aRunnerThatJoinedBindsOthersAfterTheFirstHasEnded() throws Exception {
    Running first = runUntilIdle(runner(WRITE).stay(true));
    runUntilIdle(runner(WRITE).stay(true));
    first.stop();
    assertThatThrownBy(() -> runner(WRITE).noCheck().build().run())
        .isInstanceOf(BoardException.class);
  }
}
