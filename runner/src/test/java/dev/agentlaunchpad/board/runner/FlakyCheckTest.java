package dev.agentlaunchpad.board.runner;

import static dev.agentlaunchpad.board.CheckResult.FAILED;
import static dev.agentlaunchpad.board.CheckResult.FLAKY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import org.junit.jupiter.api.Test;

class FlakyCheckTest extends OnAProject {
  private static final String AGENT = "echo x >>$T/attempts; " + WRITE;
  private static final String TARGET_PASSES = "[ \"$(ls)\" != shared ] || exit 0; ";
  private static final String FAILS_ONCE = TARGET_PASSES + firstThen("exit 1", "true");

  @Test
  void workThatPassesTheSecondTimeLandsAsFlaky() throws Exception {
    add("a");
    assertThat(run(runner(AGENT).check(FAILS_ONCE))).as(said()).isTrue();
    assertThat(read("attempts")).hasLineCount(1);
    assertThat(checkResults("a")).containsExactly(FAILED, FLAKY);
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void aFlakyCheckBeforeAReviewCostsNoAttempt() throws Exception {
    add("a", spec -> spec.review(true));
    assertThat(run(runner(AGENT).check(FAILS_ONCE).reviewerCommand(APPROVE))).as(said()).isTrue();
    assertThat(read("attempts")).hasLineCount(1);
    assertThat(checkResults("a")).startsWith(FAILED, FLAKY);
  }

  @Test
  void withoutRetriesTheFirstFailureRejects() throws Exception {
    add("a");
    assertThat(run(runner(AGENT).check(FAILS_ONCE).checkRetries(0).attempts(1))).isFalse();
    assertThat(checkResults("a")).containsExactly(FAILED);
    assertThat(events("a", EventType.REJECTED)).hasSize(1);
  }

  @Test
  void workThatKeepsFailingIsRejectedAfterTheLastRetry() throws Exception {
    add("a");
    run(runner(AGENT).check(TARGET_PASSES + "false").checkRetries(2).attempts(1));
    assertThat(checkResults("a")).containsExactly(FAILED, FAILED, FAILED);
    assertThat(events("a", EventType.REJECTED)).hasSize(1);
  }

  @Test
  void checksThatShareAPortCostNoAttempts() throws Exception {
    require("flock --version", "needs flock");
    add("a", "b", "c", "d", "e", "f");
    // The first check keeps the port until another has found it taken.
    String check =
        """
        exec 9>$T/port
        flock -n 9 || { touch $T/taken; exit 1; }
        until [ -e $T/taken ]; do sleep 0.02; done
        sleep 0.2
        """;

    assertThat(run(runner(AGENT).jobs(3).checks(3).check(TARGET_PASSES + check)))
        .as(said())
        .isTrue();
    assertThat(read("attempts")).as(said()).hasLineCount(6);
  }
}
