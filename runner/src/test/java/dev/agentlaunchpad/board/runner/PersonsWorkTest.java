package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Submission;
import org.junit.jupiter.api.Test;

/** A person's comments and commits on a task that is under way. */
class PersonsWorkTest extends OnAProject {
  private static final String PAINT =
      "echo x >>$T/attempts; grep -q 'Use blue' $TASKBOARD_PROMPT && echo blue >a || echo red >a";

  @Test
  void aCommentDuringTheAttemptSendsTheWorkBackAtNoCost() throws Exception {
    assertCommentIsHeeded(runner(PAINT + "; " + pauseAt("comment")));
  }

  @Test
  void aCommentDuringTheCheckSendsTheWorkBackAtNoCost() throws Exception {
    assertCommentIsHeeded(runner(PAINT).check("test ! -e a || { " + pauseAt("comment") + "; }"));
  }

  @Test
  void aCommentWhileAFileIsInTheWaySendsTheWorkBack() throws Exception {
    sh("echo mine >a");
    add("a");
    Running running = runUntilIdle(runner(PAINT).attempts(1));
    comment();
    sh("rm a");
    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git show main:a")).isEqualTo("blue");
  }

  @Test
  void aCommentAfterTheApprovalSendsTheWorkBack() throws Exception {
    add("a", spec -> spec.review(true));
    runUntilIdle(runner(PAINT)).stop();
    board.planner("ann").approve("a", null);
    comment();
    assertAllLands(runner(PAINT).reviewerCommand(APPROVE).attempts(1));
    assertThat(sh("git show main:a")).isEqualTo("blue");
  }

  @Test
  void anApprovalCoversTheCommentsBeforeIt() throws Exception {
    add("a", spec -> spec.review(true));
    runUntilIdle(runner(PAINT)).stop();
    comment();
    board.planner("ann").approve("a", null);
    assertAllLands(runner(PAINT));
    assertThat(read("attempts")).hasLineCount(1);
  }

  @Test
  void aCommentThatWasInThePromptSendsNothingBack() throws Exception {
    add("a");
    comment();
    assertAllLands(runner(PAINT));
    assertThat(read("attempts")).hasLineCount(1);
  }

  @Test
  void theAgentsOwnCommentSendsNothingBack() throws Exception {
    add("a");
    Running running = start(runner(PAINT + "; " + pauseAt("work")));
    awaitPoint("work");
    board.worker(board.status("a").lease().agentId()).comment("a", "Half way");
    resume("work");
    assertThat(running.finish()).isTrue();
    assertThat(read("attempts")).hasLineCount(1);
  }

  @Test
  void aCommitAtTheReviewLandsWithTheWork() throws Exception {
    add("a", spec -> spec.review(true));
    Running running = runUntilIdle(runner(WRITE));
    commitOnTheBranch("fix");
    board.planner("lead").approve("a", null);
    assertThat(running.finish()).as(said()).isTrue();
    assertTheFixLanded();
  }

  @Test
  void aCommitBetweenAttemptsLandsWithTheWork() throws Exception {
    add("a");
    run(runner("echo half >a; exit 1").attempts(1));
    commitOnTheBranch("fix");
    board.planner("lead").unblock("a", null);
    assertAllLands(runner("test -e fix && " + WRITE));
    assertTheFixLanded();
  }

  @Test
  void aCommitDuringAnAttemptLandsWithTheWork() throws Exception {
    add("a");
    Running running =
        start(runner(firstThen("echo half >a; exit 1", WRITE + "; " + pauseAt("work"))));
    awaitPoint("work");
    commitOnTheBranch("fix");
    resume("work");
    assertThat(running.finish()).as(said()).isTrue();
    assertTheFixLanded();
  }

  @Test
  void aPersonsCommitHasToPassTheCheck() throws Exception {
    add("a", spec -> spec.review(true));
    runUntilIdle(runner(WRITE)).stop();
    commitOnTheBranch("broken");
    board.planner("lead").approve("a", null);
    runUntilIdle(runner(WRITE).attempts(1));
    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(filesOn(taskBranch())).contains("a", "broken");
  }

  private void comment() {
    board.worker("ann").comment("a", "Use blue");
  }

  private void assertCommentIsHeeded(Runner.Builder runner) throws Exception {
    add("a");
    Running running = start(runner.attempts(1));
    awaitPoint("comment");
    comment();
    resume("comment");
    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git show main:a")).isEqualTo("blue");
    assertThat(board.status("a").setbacks()).isZero();
  }

  private void commitOnTheBranch(String file) throws Exception {
    sh("git worktree add -qf ../trial " + taskBranch());
    sh(
        "cd ../trial; touch "
            + file
            + "; git add .; git commit -qm Fix --author 'Ann Lee <ann@example.com>'");
    sh("git worktree remove ../trial");
  }

  private void assertTheFixLanded() throws Exception {
    assertThat(landedBy("a")).containsExactly("a", "fix");
    assertThat(board.status("a").submission().receipt())
        .filteredOn(pass -> pass.gate() == Gate.LAND)
        .singleElement()
        .extracting(Submission.Pass::note)
        .asString()
        .contains("Ann Lee");
  }

  @Test
  void commentsOnEveryAttemptEndWithTheTaskBlocked() throws Exception {
    add("a");
    Runner.Builder runner =
        runner(WRITE)
            .listener(
                notice -> {
                  if (notice.kind() == Notice.Kind.CLAIMED) {
                    board.worker("another name").comment("a", "Working");
                  }
                });

    assertThat(run(runner)).isFalse();
    assertThat(board.status("a").reason()).contains("comment");
  }
}
