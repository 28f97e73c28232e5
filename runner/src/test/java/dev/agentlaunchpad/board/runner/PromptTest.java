package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PromptTest extends OnAProject {
  /** Keeps the prompt, and sets {@code n} to the number of this attempt. */
  private static final String COUNT =
      "cp $TASKBOARD_PROMPT $T/prompt; echo >>$T/attempts; n=$(($(wc -l <$T/attempts))); ";

  @Test
  void aFirstAttemptIsToldHowToWork() throws Exception {
    add("a");

    run(COUNT + WRITE);

    assertThat(read("prompt"))
        .contains(
            "Add tests",
            "nothing else",
            "weaken an existing test",
            "`gave_up`",
            "A result is required")
        .doesNotContain("so far", "So far", "Conflicts");
  }

  @Test
  void aRetryListsTheFilesChangedSoFar() throws Exception {
    add("a");

    run(COUNT + "rm -f shared; touch fresh; [ $n = 2 ]");

    assertThat(read("prompt")).contains("- fresh (new)\n- shared (deleted)");
  }

  @Test
  void aHandInOutdatesTheErrorsBeforeIt() throws Exception {
    add("a");
    String agent =
        "case $n in 1) echo Crashed; exit 1;; 2|3) echo Error-$n >broken;; *) mv broken a;; esac";

    assertThat(run(runner(COUNT + agent).check("! cat broken").attempts(4))).as(said()).isTrue();

    assertThat(read("prompt")).contains("Error-3").doesNotContain("Crashed", "Error-2");
  }

  @Test
  void whatAReviewerAskedForOutlastsAHandIn() throws Exception {
    add("a", spec -> spec.review(true));
    String agent = "rm -f broken; echo $n >a; [ $n != 2 ] || touch broken";
    String reviewer = firstThen(result("{'verdict': 'reject', 'summary': 'Be polite'}"), APPROVE);

    assertThat(run(runner(COUNT + agent).reviewerCommand(reviewer))).as(said()).isTrue();

    assertThat(read("prompt")).contains("before the last hand-in:\n  > Be polite");
  }

  @Test
  void aConflictNamesTheTaskOnTheOtherSide() throws Exception {
    add("a");
    String other =
        "echo ours >shared; cd $P; echo theirs >shared; git commit -qam Paint -m 'Task: paint'; touch unrelated; git add .; git commit -qm Unrelated";

    run(
        COUNT
            + "case $n in 1) "
            + other
            + ";; 2) cp $T/prompt $T/second; exit 1;; *) echo both >shared;; esac");

    for (String prompt : new String[] {"second", "prompt"}) {
      assertThat(read(prompt))
          .contains("\"Paint\" Task: paint", "Regenerate a lock file")
          .doesNotContain("Unrelated");
    }
  }

  @Test
  void anAnswerFollowsItsQuestionHoweverLongTheReason() throws Exception {
    add("a");
    board.claim("a", "me");
    board.worker("me").block("a", "word ".repeat(4000) + "Red or blue?");
    board.planner("lead").unblock("a", "Blue, please");

    run(COUNT + WRITE);

    assertThat(read("prompt")).containsSubsequence("Red or blue?", "Blue, please");
  }

  @Test
  void theProjectsInstructionsReachAgentAndReviewer() throws Exception {
    add("a", spec -> spec.review(true));

    run(
        runner("cp $TASKBOARD_PROMPT $T/first; " + WRITE)
            .reviewerCommand(COUNT + APPROVE)
            .instructions("Use tabs."));

    assertThat(read("first")).contains("Use tabs.");
    assertThat(read("prompt")).contains("Use tabs.");
  }

  @Test
  void aReviewerIsGivenAStandard() throws Exception {
    add("a", spec -> spec.review(true));

    run(runner(WRITE).reviewerCommand(COUNT + "git diff main >$T/diff; " + APPROVE));

    assertThat(read("prompt")).contains("Approve if", "Reject a bug", "`git diff main`");
    assertThat(read("diff")).contains("+a");
  }
}
