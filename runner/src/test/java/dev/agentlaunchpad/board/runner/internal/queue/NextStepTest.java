package dev.agentlaunchpad.board.runner.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Mergeability;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NextStepTest {
  @Test
  void ciIsGivenTimeToStart() {
    assertThat(step(Ci.NONE, Mergeability.MERGEABLE, Duration.ZERO))
        .isEqualTo(new NextStep.Wait(PullRequestStage.OPEN, "waits for CI"));
  }

  @Test
  void withoutAnyCiItIsMergedInTheEnd() {
    assertThat(step(Ci.NONE, Mergeability.MERGEABLE, NextStep.CI_START))
        .isEqualTo(new NextStep.Merge());
  }

  @Test
  void unknownMergeabilityIsWaitedFor() {
    assertThat(step(Ci.PASSED, Mergeability.UNKNOWN, Duration.ZERO))
        .isEqualTo(new NextStep.Wait(PullRequestStage.OPEN, "waits for the forge"));
  }

  @Test
  void hundredOpenOnesArePolledAboutOnceAMinute() {
    assertThat(PullRequestWatcher.interval(100, Duration.ZERO)).isEqualTo(Duration.ofSeconds(50));
    assertThat(PullRequestWatcher.interval(100, Duration.ofDays(1)))
        .isEqualTo(Duration.ofMinutes(1));
  }

  private static NextStep step(Ci ci, Mergeability mergeability, Duration age) {
    PullRequest pull =
        new PullRequest(1, "https://forge.example/pulls/1", PullRequest.State.OPEN, "head", null);
    return NextStep.of(
        new PullRequestStatus(pull, ci, "", mergeability, false, List.of()),
        Set.of(),
        age,
        /* merges= */ true);
  }
}
