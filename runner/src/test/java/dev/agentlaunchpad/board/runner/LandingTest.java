package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Submission;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LandingTest extends OnAProject {
  @Test
  void theCommitHasTheTitleTheSummaryAndTheTrailers() throws Exception {
    add("a");
    run(WRITE + "; " + result("{'summary': 'Wrote it'}"));
    Submission work = board.status("a").submission();
    assertThat(sh("git log -1 --format=%H%n%B"))
        .isEqualTo(
            work.landedCommit() + "\nDo a\n\nWrote it\n\nTask: a\nHand-in: " + work.commitHash());
    assertThat(sh("git status --porcelain") + taskBranch()).isEmpty();
  }

  @Test
  void aFailingCheckRejectsWithItsOutput() throws Exception {
    add("a");
    run(runner(WRITE).check("test ! -e a || { echo 2 tests failed; exit 1; }").attempts(1));
    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .contains("2 tests failed")
        .doesNotContain("too");
    assertThat(filesOn("main")).containsExactly("shared");
  }

  @Test
  void theNoteSaysIfTheTargetFailsToo() throws Exception {
    add("a");
    run(runner(WRITE + "; cd $P; touch broken; git add .; git commit -qm Oops").attempts(1));
    assertThat(texts("a", EventType.REJECTED))
        .singleElement()
        .asString()
        .contains("main fails without this work too");
  }

  @Test
  void aHungCheckIsStoppedAtItsLimit() throws Exception {
    add("a");
    run(
        runner(WRITE)
            .check("test ! -e a || sleep 600")
            .checkTimeout(Duration.ofSeconds(2))
            .attempts(1));
    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains("time limit");
  }

  @Test
  void twoChangesThatPassAloneDoNotLandTogether() throws Exception {
    handIn("a", "touch a");
    handIn("b", "touch b");
    run(runner().jobs(0).check("! test -e a -a -e b").attempts(1));
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void aTargetThatMovesDuringTheCheckIsMergedAndCheckedAgain() throws Exception {
    add("a");
    Running running =
        start(
            runner(WRITE)
                .check("echo $(ls) >>$T/checked; test ! -e a || { " + pauseAt("check") + "; }"));
    awaitPoint("check");
    sh("touch person; git add .; git commit -qm Person");
    resume("check");
    assertThat(running.finish()).isTrue();
    assertThat(read("checked")).isEqualTo("shared\na shared\na person shared");
  }

  @Test
  void aCommitThatIsTakenOffTheTargetDuringTheCheckStaysOff() throws Exception {
    handIn("a", "touch a");
    sh("touch mistake; git add .; git commit -qm Mistake");
    Running running = start(runner().jobs(0).check("test ! -e a || { " + pauseAt("check") + "; }"));
    awaitPoint("check");
    sh("git reset -q --hard HEAD~");
    resume("check");
    running.finish();
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void aMergeThatChangesNothingIsRejected() throws Exception {
    handIn("a", "true");
    run(runner().jobs(0).attempts(1));
    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains("no new work");
  }

  @Test
  void workThatTheTargetHasByItsTrailersJustPasses() throws Exception {
    String commit = handIn("a", "touch a");
    String merge =
        sh(
            "git merge -q --no-ff a -m 'Do a' -m 'Task: a\nHand-in: "
                + commit
                + "'; git rev-parse HEAD");
    assertThat(run(runner().jobs(0))).isTrue();
    assertThat(List.of(board.status("a").submission().landedCommit(), sh("git rev-parse HEAD")))
        .containsOnly(merge);
  }

  @Test
  void editsElsewhereInTheCheckoutAreKept() throws Exception {
    sh("echo mine >shared; echo staged >other; git add other");
    add("a");
    assertThat(run(WRITE)).isTrue();
    assertThat(sh("git status --porcelain")).isEqualTo("A  other\n M shared");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true",
        "echo a >>.git/info/exclude",
        "git config merge.autoStash true; git add -N a"
      })
  void landingWaitsForAFileThatIsInTheWay(String more) throws Exception {
    handIn("a", "echo theirs >a");
    sh("echo mine >a; " + more);
    Running running = start(runner().jobs(0));
    awaitNotice("a waits to land on main");
    assertThat(sh("cat a; git rm -qf --cached --ignore-unmatch a; rm a")).isEqualTo("mine");
    assertThat(running.finish()).isTrue();
  }

  @Test
  void landingWaitsForARebase() throws Exception {
    sh("git commit -qm Second --allow-empty");
    handIn("a", "touch a");
    sh("git rebase -q --exec false HEAD~ || true");
    Running running = start(runner().jobs(0).into("main"));
    awaitNotice("it is being rebased");
    sh("git rebase --abort");
    assertThat(running.finish()).isTrue();
    assertThat(filesOn("main")).contains("a");
  }

  @Test
  void aTargetThatIsNotCheckedOutLeavesTheCheckoutAlone() throws Exception {
    sh("git branch release");
    add("a");
    assertThat(run(runner(WRITE).into("release"))).isTrue();
    assertThat(filesOn("release")).contains("a");
    assertThat(sh("ls; git status --porcelain")).isEqualTo("shared");
  }

  @Test
  void workForAnotherTargetIsLeftAlone() throws Exception {
    sh("git branch release");
    add("a");
    run(runner("exit 1").into("release").attempts(1));
    board.planner("lead").unblock("a", null);
    assertThat(run(WRITE)).isFalse();
    assertThat(board.status("a").isReady()).isTrue();
  }

  @Test
  void aRunThatEndsBesideAHandInForAnotherTargetNamesIt() throws Exception {
    sh("git branch release");
    add("a", spec -> spec.review(true));
    Running running = start(runner(WRITE).into("release"));
    awaitNotice("Waiting for a person");
    running.stop();
    assertThat(run(WRITE)).isFalse();
    assertThat(said()).contains("a needs a run for its own target, release");
  }

  @Test
  void aCommitThatIsNotInThisRepositoryIsPassedOver() throws Exception {
    handInCommit("a", "1".repeat(40));
    assertThat(run(runner().jobs(0))).isFalse();
    assertThat(said()).contains("not in this repository");
    assertThat(board.status("a").gate()).isEqualTo(Gate.LAND);
  }

  @Test
  void twoRunnersLandEachTaskOnce() throws Exception {
    add("a", "b", "c", "d", "e", "f");
    Running first = start(runner(WRITE).jobs(2));
    Running second = start(runner(WRITE).jobs(2));
    assertThat(List.of(first.finish(), second.finish())).as(said()).containsOnly(true);
    assertThat(sh("git log --format=%s")).hasLineCount(7);
  }

  @Test
  void aRecoveryLandsTheCommitThatItNames() throws Exception {
    add("a", spec -> spec.maxAttempts(2));
    run(
        "if [ -e good ]; then git -C $P rev-parse $(git branch --show-current) >$T/first; touch worse; else touch good; fi; exit 1");
    board
        .planner("lead")
        .recover(
            "a",
            Recovery.COMPLETED,
            Completion.builder().summary("Enough").commitHash(read("first")).build());

    assertThat(run(runner().jobs(0))).as(said()).isTrue();
    assertThat(filesOn("main")).containsExactly("good", "shared");
    assertThat(sh("git log -1 --format=%s")).isEqualTo("Do a");
  }

  @Test
  void anAgentThatSaysNothingLeavesTheTitleAlone() throws Exception {
    add("a");
    run(WRITE);

    assertThat(sh("git log -1 --format=%B")).startsWith("Do a\n\nTask: a\n");
  }
}
