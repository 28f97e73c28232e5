package dev.agentlaunchpad.board.runner;

import static dev.agentlaunchpad.board.CheckResult.CANCELLED;
import static dev.agentlaunchpad.board.CheckResult.FAILED;
import static dev.agentlaunchpad.board.CheckResult.PASSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Several checks at once, each on top of the work ahead of it. */
class CheckingAheadTest extends OnAProject {
  /** Pauses at a point named for the files that the commit has gained, such as "ab". */
  private static final String PAUSE =
      "new=$(ls | grep -vx shared | tr -d '\\n'); [ -n \"$new\" ] || exit 0; git rev-parse HEAD >$T/commit-$new; echo $$ >$T/pid-$new; "
          + pauseAt("$new");

  private boolean pushes;

  @Test
  void theVeryCommitsThatWereCheckedLandInOrder() throws Exception {
    Running running = passAllButTheHead();
    List<String> checked = List.of(read("commit-a"), read("commit-ab"), read("commit-abc"));
    assertThat(filesOn("main")).containsExactly("shared");
    resume("a");

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git rev-list --reverse main").lines().skip(1)).isEqualTo(checked);
    assertThat(List.of("a", "b", "c")).map(this::checkResults).containsOnly(List.of(PASSED));
  }

  @Test
  void commitsThatHavePassedLandInOneMove() throws Exception {
    Running running = passAllButTheHead();
    resume("a");

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git reflog --format=%s main")).isEqualTo("Do c\nStart");
    assertThat(landedBy("b")).containsExactly("b");
    assertThat(sh("ls; git status --porcelain").lines()).containsExactly("a", "b", "c", "shared");
  }

  @Test
  void anObstacleToOneCommitDoesNotHoldUpThoseThatPassedWithIt() throws Exception {
    passAllButTheHead();
    sh("echo mine >b");
    resumeAll("a", "ac");

    await(() -> status("c") == Status.SUBMITTED);
    assertThat(filesOn("main")).containsExactly("a", "c", "shared");
    assertThat(board.status("b").reason()).contains("b is in the way");
  }

  @Test
  void workThatGetsACommentStaysOutOfTheMove() throws Exception {
    passAllButTheHead();
    board.worker("lead").comment("b", "Not yet");
    resumeAll("a", "ac");

    await(() -> status("c") == Status.SUBMITTED);
    assertThat(filesOn("main")).containsExactly("a", "c", "shared");
  }

  @Test
  void commitsAheadOfOneThatTheRemoteRefusesStillLand() throws Exception {
    sh("git clone -q --bare . $T/remote; git remote add origin $T/remote");
    Files.move(
        install("update", "#!/bin/sh\n[ $1 != refs/heads/main ] || ! git cat-file -e $3:b\n"),
        folder.resolve("remote/hooks/update"));
    pushes = true;
    Running running = passAllButTheHead();
    resume("a");

    assertThat(running.finish()).isFalse();
    assertThat(filesOn("origin/main")).containsExactly("a", "shared");
    assertThat(events("c", EventType.CLAIMED)).anyMatch(claim -> claim.gate() == Gate.LAND);
    assertThat(board.queries().tasks())
        .extracting(Task::gate, Task::lease)
        .containsExactly(tuple(null, null), tuple(Gate.LAND, null), tuple(Gate.LAND, null));
  }

  @Test
  void theStateListsTheQueueInOrder() throws Exception {
    Running running = checkThreeAtOnce("true");
    assertThat(running.runner().state().queue())
        .map(entry -> entry.task().id())
        .containsExactly("a", "b", "c");
  }

  @Test
  void workBehindAFailureIsRebuiltWithoutIt() throws Exception {
    Running running = checkThreeAtOnce("test ! -e b");
    resume("ab");
    await(() -> checkResults("c").contains(CANCELLED));
    assertThat(isRunning("pid-abc")).isFalse();
    assertThat(events("b", EventType.REJECTED)).as("blame falls only at the head").isEmpty();
    resumeAll("a", "ac");

    running.finish();
    assertThat(filesOn("main")).containsExactly("a", "c", "shared");
    assertThat(sh("git rev-parse main")).isEqualTo(read("commit-ac"));
    assertThat(checkResults("b")).containsExactly(FAILED, FAILED);
    assertThat(setbacks()).containsExactly(0, 1, 0);
  }

  @Test
  void workThatFailsOnTopOfBrokenWorkIsNotBlamed() throws Exception {
    Running running = checkThreeAtOnce("test ! -e a");
    resume("ab");
    await(() -> checkResults("b").contains(FAILED));
    resumeAll("a", "ac", "b", "bc", "c");

    running.finish();
    assertThat(filesOn("main")).containsExactly("b", "c", "shared");
    assertThat(setbacks()).containsExactly(1, 0, 0);
  }

  @Test
  void ofTwoThatFailTogetherTheLaterIsSentBack() throws Exception {
    Running running = checkThreeAtOnce("! test -e a -a -e c");
    resumeAll("abc", "ab", "a");

    running.finish();
    assertThat(filesOn("main")).containsExactly("a", "b", "shared");
    assertThat(setbacks()).containsExactly(0, 0, 1);
  }

  @Test
  void anOutsideCommitRebuildsAll() throws Exception {
    Running running = checkThreeAtOnce("true");
    commit("touch x");
    resumeAll("a", "ax", "abx", "abcx");

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(sh("git rev-list --reverse main").lines().skip(2))
        .containsExactly(read("commit-ax"), read("commit-abx"), read("commit-abcx"));
    assertThat(checkResults("c")).containsExactly(CANCELLED, PASSED);
    assertThat(setbacks()).containsOnly(0);
  }

  @Test
  void cancellingWorkStopsItsCheck() throws Exception {
    Running running = checkThreeAtOnce("true");
    board.planner("lead").cancel("b", "Not needed");
    await(() -> !isRunning("pid-ab"));
    resumeAll("a", "ac");

    running.finish();
    assertThat(status("b")).isEqualTo(Status.CANCELLED);
    assertThat(filesOn("main")).containsExactly("a", "c", "shared");
  }

  @Test
  void rejectingWorkStopsItsCheck() throws Exception {
    Running running = checkThreeAtOnce("true");
    board.planner("lead").judge("a", Verdict.reject(Gate.LAND, "Not like that"));
    await(() -> !isRunning("pid-a"));
    resumeAll("b", "bc");

    await(() -> status("c") == Status.SUBMITTED);
    running.stop();
    assertThat(filesOn("main")).containsExactly("b", "c", "shared");
  }

  @Test
  void theGateCheckSharesTheSlotsOfTheLandings() throws Exception {
    require("flock --version", "needs flock");
    List<String> ids = List.of("a", "b", "c", "d");
    ids.forEach(id -> add(id, spec -> spec.review(!id.equals("a"))));
    String check =
        """
        [ "$(ls)" != shared ] || exit 0
        echo ${PWD##*/} >>$T/slots
        exec 8>$T/first 9>$T/second
        flock -n 8 || flock -n 9 || touch $T/third
        %s
        """
            .formatted(pauseAt("${PWD##*/}"));
    Running running = start(runner(WRITE).jobs(4).checks(2).check(check).reviewerCommand(APPROVE));
    awaitPoint("check-1");
    awaitPoint("check-2");
    await(() -> said(Notice.Kind.HANDED_IN).size() == ids.size());
    resumeAll("check-1", "check-2");

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(board.status("b").gates()).contains(Gate.CHECK);
    assertThat(read("slots").lines()).containsOnly("check-1", "check-2");
    assertThat(folder.resolve("third")).doesNotExist();
  }

  @Test
  void jobsRunOnlyABoundedWayAheadOfTheQueue() throws Exception {
    int jobs = 2;
    add("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l");
    String noteUnlanded =
        "echo x >>$T/attempts; echo $(($(wc -l <$T/attempts) - $(git -C $P rev-list --count main) + 1)) >>$T/unlanded; ";
    Running running =
        start(
            runner(noteUnlanded + WRITE)
                .jobs(jobs)
                .checks(1)
                .check("[ \"$(ls)\" = shared ] || { " + pauseAt("check") + "; }"));
    await(
        () -> {
          RunState state = running.runner().state();
          return state.queue().size() >= 3 * jobs
              && state.activities().stream().noneMatch(job -> job.step() == RunState.Step.ATTEMPT);
        });
    resume("check");

    assertThat(running.finish()).as(said()).isTrue();
    assertThat(read("unlanded").lines().map(Integer::valueOf))
        .as("a full queue, and the attempts that were under way")
        .allMatch(count -> count <= 3 * jobs + jobs);
  }

  /** Returns when a, b on a, and c on both are all paused in their checks. */
  private Running checkThreeAtOnce(String verdict) throws Exception {
    for (String id : List.of("a", "b", "c")) {
      handIn(id, "touch " + id);
    }
    Running running =
        start(runner().push(pushes).jobs(0).checks(3).attempts(1).check(PAUSE + "; " + verdict));
    for (String point : List.of("a", "ab", "abc")) {
      awaitPoint(point);
    }
    return running;
  }

  private Running passAllButTheHead() throws Exception {
    Running running = checkThreeAtOnce("true");
    resumeAll("abc", "ab");
    await(
        () ->
            running.runner().state().queue().stream()
                    .filter(entry -> entry.stage() == RunState.Stage.PASSED)
                    .count()
                == 2);
    return running;
  }

  private void resumeAll(String... points) throws Exception {
    for (String point : points) {
      resume(point);
    }
  }

  private List<Integer> setbacks() {
    return List.of("a", "b", "c").stream().map(id -> board.status(id).setbacks()).toList();
  }
}
