package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus.Ci;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A teammate pushes a secret to main, work begins on it, and a forced push takes it back. */
@Tag("slow")
class DroppedCommitTest extends OnAProject {
  private static final String SECRET = "hunter2";

  private final MemoryForge forge = new MemoryForge(this);

  @BeforeEach
  void pushSecret() throws Exception {
    sh("git config --global user.name Mate; git config --global user.email mate@example.com");
    sh("git init -q --bare -b main $T/remote; git remote add origin $T/remote");
    sh(
        "git push -q origin main; git clone -q $T/remote $T/mate; cd $T/mate; echo "
            + SECRET
            + " >leak; git add .; git commit -qm Oops; git push -q");
    add("a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void savedWorkOfABlockedOrCancelledTaskIsRebuilt(boolean isCancelled) throws Exception {
    run(runner("echo begun >half; exit 1").push(true).attempts(1));
    if (isCancelled) {
      board.planner("lead").cancel("a", null);
    }
    dropSecret();

    run(inNewClone("true"));

    assertThat(allOnRemote()).contains("begun").doesNotContain(SECRET);
  }

  @Test
  void attemptThatWasUnderWayDoesNotPushItAgain() throws Exception {
    Running running =
        start(runner(pauseAt("work") + "; echo begun >half; exit 1").push(true).attempts(1));
    awaitPoint("work");
    dropSecret();
    sh("git -C $T/remote config core.logAllRefUpdates always");
    resume("work");
    running.finish();

    assertThat(sh("git -C $T/remote log -p --all --reflog"))
        .contains("begun")
        .doesNotContain(SECRET);
  }

  @Test
  void rebuiltHandInLandsFromAnotherClone() throws Exception {
    board.planner().updateTask("a", spec -> spec.review(true));
    runUntilIdle(runner(WRITE).push(true)).stop();
    dropSecret();
    runUntilIdle(runner(WRITE).push(true)).stop();
    assertThat(allOnRemote()).doesNotContain(SECRET);
    board.planner("lead").approve("a", null);

    assertThat(run(inNewClone("false"))).as(said()).isTrue();
    assertThat(sh("git -C $T/remote ls-tree --name-only main")).isEqualTo("a\nshared");
  }

  @Test
  void workThatConflictsWithTheDropMovesIntoTheClone() throws Exception {
    run(runner("echo more >>leak; touch half; exit 1").push(true).attempts(1));
    dropSecret();

    run(inNewClone("true"));
    assertThat(allOnRemote()).doesNotContain(SECRET);

    board.planner("lead").unblock("a", null);
    run(inNewClone("exit 1").attempts(1));
    assertThat(allOnRemote()).doesNotContain(SECRET);

    board.planner("lead").unblock("a", null);
    assertThat(run(inNewClone("rm leak"))).as(said()).isTrue();
    assertThat(sh("git -C $T/remote ls-tree --name-only main")).isEqualTo("half\nshared");
  }

  @Test
  void pullRequestIsRebuiltWithWhatPeopleAdded() throws Exception {
    openPullRequest(WRITE);
    String branch = forge.pulls.get(0).branch;
    sh(
        "cd $T/mate; git fetch -q; git checkout -q "
            + branch
            + "; touch theirs; git add .; git commit -qm Theirs; git push -q");
    dropSecret();

    runUntilIdle(inNewClone("false").pr(true).forge(forge)).stop();
    assertThat(allOnRemote()).doesNotContain(SECRET);

    Running running = start(inNewClone("false").pr(true).forge(forge).autoMerge(true));
    await(
        () -> {
          sh("git -C $T/remote rev-parse --branches")
              .lines()
              .forEach(head -> forge.results.put(head, Ci.PASSED));
          return running.result().isDone();
        });

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git -C $T/remote ls-tree --name-only main")).isEqualTo("a\nshared\ntheirs");
    assertThat(allOnRemote()).doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo begun >half", "echo begun >>leak"})
  void branchOfACancelledPullRequestLosesItToo(String agent) throws Exception {
    openPullRequest(agent);
    board.planner("lead").cancel("a", null);
    dropSecret();

    run(inNewClone("false").pr(true).forge(forge));

    assertThat(allOnRemote()).doesNotContain(SECRET);
    assertThat(sh("git -C $T/new log -p --all")).contains("begun");
  }

  private void openPullRequest(String agent) throws Exception {
    Running running = start(runner(agent).pr(true).forge(forge));
    await(
        () ->
            board.status("a").pullRequestStage() == PullRequestStage.OPEN
                && board.status("a").lease() == null);
    running.stop();
  }

  private void dropSecret() throws Exception {
    sh("git -C $T/mate push -qf origin main~:main");
  }

  /** A clone that has never seen the dropped commit on main. */
  private Runner.Builder inNewClone(String agent) throws Exception {
    sh("test -d $T/new || git clone -q --no-local $T/remote $T/new");
    return runnerIn(folder.resolve("new")).push(true).command(List.of("sh", "-c", agent));
  }

  private String allOnRemote() throws Exception {
    return sh("git -C $T/remote log -p --all");
  }
}
