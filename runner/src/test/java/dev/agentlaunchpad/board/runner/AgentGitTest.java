package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an agent does with git stays in its workspace. */
class AgentGitTest extends OnAProject {
  @ParameterizedTest
  @ValueSource(strings = {"git reset -q --soft main", "git reset -q main", "git rebase -q main"})
  void goingBackToTheTargetDoesNotUndoWhatLandedMeanwhile(String command) throws Exception {
    add("a", "b");
    Running running =
        start(
            runner(
                    WRITE
                        + "; "
                        + COMMIT
                        + "; "
                        + pauseAt("$TASKBOARD_TASK_ID")
                        + "; [ -e b ] || exit 0; "
                        + command
                        + "; "
                        + COMMIT
                        + "; true")
                .jobs(2));
    awaitPoint("b");
    resume("a");
    await(() -> status("a") == Status.SUBMITTED);
    resume("b");
    assertThat(running.finish()).as(said()).isTrue();
    assertThat(filesOn("main")).containsExactly("a", "b", "shared");
  }

  @Test
  void endingOnOlderHistoryDoesNotUndoLandedWork() throws Exception {
    commit("touch landed");
    add("a");
    assertAllLands(runner("git reset -q --hard HEAD~1; " + WRITE));
    assertThat(filesOn("main")).containsExactly("a", "landed", "shared");
  }

  @Test
  void thePersonsStashIsOutOfReach() throws Exception {
    sh("echo mine >shared; git stash -q");
    add("a");
    assertAllLands(runner("git stash; git stash pop; " + WRITE));
    assertThat(landedBy("a")).containsExactly("a");
    assertThat(sh("git show stash:shared")).isEqualTo("mine");
  }

  @Test
  void twoJobsThatStashDoNotSwapTheirWorkPastAReview() throws Exception {
    add("a");
    add("b", spec -> spec.review(true));
    String agent =
        WRITE
            + "; "
            + pauseAt("stash-$TASKBOARD_TASK_ID")
            + "; git stash -u; "
            + pauseAt("pop-$TASKBOARD_TASK_ID")
            + "; git stash pop";
    start(runner(agent).jobs(2));
    resume("stash-a");
    awaitPoint("pop-a");
    resume("stash-b");
    awaitPoint("pop-b");
    resume("pop-a");
    await(() -> status("a") == Status.SUBMITTED);
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void commitsAreTheWorkOfAnAgentThatDetachesAndFails() throws Exception {
    add("a");
    String agent = "touch precious; " + COMMIT + "; git checkout -q --detach main; exit 1";
    assertAllLands(runner(firstThen(agent, WRITE)));
    assertThat(landedBy("a")).containsExactly("a", "precious");
  }

  @Test
  void anUnfinishedRebaseLeavesTheAgentsLastCommit() throws Exception {
    add("a");
    String agent =
        """
        git checkout -q -b side; echo side >shared; git commit -qam Side; git checkout -q -
        touch first; git add first; git commit -qm First
        echo agent >shared; git commit -qam Second
        touch third; git add third; git commit -qm Third
        git rebase side; exit 1""";
    assertAllLands(runner(firstThen(agent, WRITE)));
    assertThat(sh("git show main:shared")).isEqualTo("agent");
    assertThat(landedBy("a")).containsExactly("a", "first", "shared", "third");
  }

  @Test
  void aCommitOnTheTargetsBranchGetsNothingPastTheCheck() throws Exception {
    sh("git checkout -q -b feature");
    add("a");
    run(runner("git checkout -q main; touch broken; " + COMMIT).into("main").attempts(1));
    assertThat(filesOn("main")).containsExactly("shared");
    assertThat(filesOn(taskBranch())).contains("broken");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git branch -D mine",
        "git tag -d v1",
        "git branch extra",
        "git config user.name Agent",
        "git stash clear",
        "git push -q origin HEAD:refs/heads/pushed"
      })
  void thePersonsRefsAndConfigurationAreUntouched(String command) throws Exception {
    sh("git branch mine; git tag v1; echo mine >shared; git stash -q");
    sh("git init -q --bare $T/origin; git remote add origin $T/origin");
    String state =
        "git for-each-ref | grep -v refs/heads/main; cat .git/config; git ls-remote origin";
    String before = sh(state);
    add("a");
    assertAllLands(runner(command + "; " + WRITE));
    assertThat(sh(state)).isEqualTo(before);
  }

  @Test
  void theSavedWorkIsOneCommitOnItsBase() throws Exception {
    add("a");
    run(
        runner("touch one; " + COMMIT + "; touch two; " + COMMIT + "; touch three; exit 1")
            .attempts(1));
    assertThat(sh("git log -1 --format=%P " + taskBranch())).isEqualTo(sh("git rev-parse main"));
    assertThat(filesOn(taskBranch())).containsExactly("one", "shared", "three", "two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "git reset -q --hard HEAD~", "git checkout -q --detach main"})
  void anAgentsCommitsAreKeptWhileItsTaskIsOpen(String afterwards) throws Exception {
    add("a");
    run(
        runner(
                "touch draft; "
                    + COMMIT
                    + "; git rev-parse HEAD >$T/commit; "
                    + afterwards
                    + "; "
                    + WRITE
                    + "; exit 1")
            .attempts(1));
    assertThat(sh("git rev-list --glob=refs/taskboard")).contains(read("commit"));
  }

  @Test
  void aLandedTaskLeavesNoRef() throws Exception {
    add("a");
    assertAllLands(runner(firstThen("touch draft; " + COMMIT + "; exit 1", WRITE + "; " + COMMIT)));
    assertThat(sh("git for-each-ref --format='%(refname)'")).isEqualTo("refs/heads/main");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git config core.fsmonitor $T/bin/spy",
        "git config filter.x.clean spy; git config filter.x.smudge spy; echo '* filter=x' >.gitattributes",
        "git config core.hooksPath $T/hooks",
        "cp -R $T/hooks $(git rev-parse --git-common-dir)"
      })
  void nothingThatTheWorkspacesConfigurationNamesIsRun(String configure) throws Exception {
    install("spy", "#!/bin/sh\ntouch $T/ran\n");
    sh(
        "mkdir $T/hooks; for name in pre-commit commit-msg post-checkout reference-transaction; do cp $T/bin/spy $T/hooks/$name; done");
    add("a", "b");
    assertAllLands(runner(WRITE + "; " + configure));
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void theNextTaskInheritsNothingOfTheWorkspacesRepository() throws Exception {
    add("a", "b");
    String first = "touch x; git stash -qu; git branch left; git config left.over yes";
    String later = "{ git stash list; git branch --list left; git config left.over; } >$T/saw";
    assertAllLands(runner(firstThen(first, later) + "; " + WRITE));
    assertThat(read("saw")).isEmpty();
  }

  @Test
  void anExperimentIsNoWorkIfTheTaskIsAlreadyDone() throws Exception {
    add("a");
    start(
        runner(
            "echo debug >>shared; git commit -qam Try; git reset -q --hard HEAD~; "
                + result("{'already_done': true}")));
    awaitNotice("Waiting for a person");

    assertThat(board.status("a").submission().commitHash()).isNull();
  }

  @Test
  void aCommitThatTheWorkLacksIsKeptAsAPatch() throws Exception {
    add("a");
    run(
        "git checkout -qb side; echo precious >feature; git add .; git commit -qm Feature; git checkout -q -; "
            + WRITE);

    assertThat(said()).contains("a commit or a stash of the agent's: feature");
    assertThat(sh("cat $T/.local/state/taskboard/*/kept/left-out/*/*.patch")).contains("+precious");
  }
}
