package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LostHandInTest extends OnAProject {
  private static final String PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now";

  /** The second task takes the workspaces off the first one's commit. */
  @BeforeEach
  void leaveAHandInAtItsReview() throws Exception {
    add("a", spec -> spec.review(true).priority(1));
    add("b", spec -> spec.priority(2));
    runUntilIdle(runner(WRITE).stay(true));
  }

  @Test
  void aHandInSurvivesTheLossOfItsBranch() throws Exception {
    sh("git branch -D " + taskBranch() + "; " + PRUNE);
    board.planner("ann").approve("a", null);
    awaitLanding("a");
    assertThat(landedBy("a")).containsExactly("a");
  }

  @Test
  void otherWorkLandsBesideAHandInThatIsGone() throws Exception {
    sh(
        "git for-each-ref --format='delete %(refname)' | grep -v refs/heads/main | git update-ref --stdin; "
            + PRUNE);
    board.planner("ann").approve("a", null);
    add("c");
    awaitLanding("c");
    assertThat(landedBy("c")).containsExactly("c");
  }

  private void awaitLanding(String id) throws Exception {
    await(
        () ->
            status(id) == Status.SUBMITTED
                || !said(Notice.Kind.STOPPING).isEmpty()
                || !events(id, EventType.REJECTED).isEmpty());
  }
}
