package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a person takes out of the target stays out. */
class RewrittenTargetTest extends OnAProject {
  private static final String AMEND = "git rm -q .env; git commit -q --amend -m Amended";
  private static final String SQUASH =
      "git reset -q --soft HEAD~2; git rm -qf .env; git commit -qm Squashed";
  private static final String RESET = "git reset -q --hard HEAD~";
  private static final String PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now";

  @BeforeEach
  void commitASecret() throws Exception {
    commit("touch first");
    commit("touch second; echo KEY=planted >.env");
  }

  @ParameterizedTest
  @ValueSource(strings = {AMEND, SQUASH, RESET, AMEND + "; " + PRUNE})
  void aFileThatIsDroppedDuringAnAttemptStaysOut(String rewrite) throws Exception {
    add("a");
    Running running = start(runner(WRITE + "; " + pauseAt("work")));
    awaitPoint("work");
    sh(rewrite);
    resume("work");
    assertThat(running.finish()).as(said()).isTrue();
    assertOnlyTheWorkLanded();
  }

  @ParameterizedTest
  @ValueSource(strings = {AMEND, SQUASH})
  void aFileThatIsDroppedBetweenAttemptsStaysOut(String rewrite) throws Exception {
    add("a");
    run(runner(WRITE + "; exit 1").attempts(1));
    sh(rewrite);
    board.planner("lead").unblock("a", null);
    assertAllLands(runner("test ! -e .env"));
    assertOnlyTheWorkLanded();
  }

  @ParameterizedTest
  @ValueSource(strings = {AMEND, SQUASH})
  void aFileThatIsDroppedDuringAReviewStaysOut(String rewrite) throws Exception {
    add("a", spec -> spec.review(true));
    runUntilIdle(runner(WRITE)).stop();
    sh(rewrite);
    board.planner("ann").approve("a", null);
    assertAllLands(runner(WRITE));
    assertOnlyTheWorkLanded();
  }

  private void assertOnlyTheWorkLanded() throws Exception {
    assertThat(landedBy("a")).containsExactly("a");
    assertThat(history()).doesNotContain("planted");
    assertThat(texts("a", EventType.REJECTED)).isEmpty();
  }
}
