package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Verdict;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest extends OnAProject {
  @Test
  void theRunChecksWorkBeforeItWaitsForAPerson() throws Exception {
    add("a", spec -> spec.review(true));
    Running running = start(runner(WRITE).check("echo x >>$T/checks"));
    awaitNotice("Waiting for a person to review a");
    board.planner("ann").approve("a", null);
    assertThat(running.finish()).isTrue();
    assertThat(board.status("a").gates()).containsExactly(Gate.CHECK, Gate.REVIEW, Gate.LAND);
    assertThat(read("checks")).as("once on the target, and once with the work").hasLineCount(2);
  }

  @Test
  void aReviewersRejectionReachesTheNextAttempt() throws Exception {
    add("a", spec -> spec.review(true));
    String reviewer =
        "if grep -q '^+polite' ${TASKBOARD_PROMPT%/*}/work.diff && [ -e a ]; then "
            + result("{'verdict': 'approve'}")
            + "; else "
            + result("{'verdict': 'reject', 'summary': 'Be polite'}")
            + "; fi";
    assertThat(
            run(
                runner("grep -q 'Be polite' $TASKBOARD_PROMPT && echo polite >a || echo rude >a")
                    .reviewerCommand(reviewer)))
        .isTrue();
    assertThat(texts("a", EventType.REJECTED)).containsExactly("Be polite");
  }

  @Test
  void reviewsWithoutAVerdictLeaveTheWorkToAPerson() throws Exception {
    add("a", spec -> spec.review(true));
    assertThat(run(runner(WRITE).reviewerCommand("echo x >>$T/reviews").attempts(2))).isFalse();
    assertThat(read("reviews")).hasLineCount(2);
    assertThat(board.status("a").gate()).isEqualTo(Gate.REVIEW);
  }

  @Test
  void workThatIsSaidToBeDoneAlreadyGetsAReview() throws Exception {
    add("a");
    assertThat(
            run(
                runner(result("{'already_done': true}"))
                    .reviewerCommand(result("{'verdict': 'approve'}"))))
        .isTrue();
    assertThat(board.status("a").gates()).containsExactly(Gate.REVIEW);
  }

  @ParameterizedTest
  @CsvSource({
    "*.sh, ci/deep/check.sh, true",
    "ci, ci/deep/check.sh, true",
    "./ci/, CI/check.sh, true",
    "ci/**/*.sh, ci/check.sh, true",
    "./check.sh, ci/check.sh, false"
  })
  void othersWorkThatTouchesAProtectedFileGetsAReview(String glob, String file, boolean isProtected)
      throws Exception {
    handIn("a", "mkdir -p $(dirname " + file + ") && touch " + file);
    assertThat(
            run(runner().jobs(0).protect(glob).reviewerCommand(result("{'verdict': 'approve'}"))))
        .isTrue();
    assertThat(board.status("a").gates().contains(Gate.REVIEW)).isEqualTo(isProtected);
  }

  @Test
  void movingAProtectedFileAwayDoesNotLandUnreviewed() throws Exception {
    add("a");
    start(runner("mv shared elsewhere").protect("shared"));
    awaitNotice("Waiting for a person to review a");
    assertThat(filesOn("main")).containsExactly("shared");
  }

  @Test
  void aRunWithNoCheckNeverTakesThatGate() throws Exception {
    board.planner().setGates(Set.of(Gate.CHECK));
    add("a");
    Running running = start(runner(WRITE).noCheck());
    awaitNotice("Waiting for someone to check a");
    board.planner("ci").judge("a", Verdict.approve(Gate.CHECK, null));
    assertThat(running.finish()).isTrue();
  }
}
