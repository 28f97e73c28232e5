package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The remote is the bare repository $T/remote, and a teammate has a clone of it in $T/mate. */
@Tag("slow")
class PushTest extends OnAProject {
  private static final String MATE =
      "git -C $T/mate -c user.name=Mate -c user.email=mate@localhost ";

  @BeforeEach
  void makeRemote() throws Exception {
    sh(
        "git init -q --bare -b main $T/remote; git remote add origin $T/remote; git push -q origin main");
    sh("git clone -q $T/remote $T/mate");
    add("a");
  }

  @Test
  void workLandsOnTheRemoteAndTheCheckoutFollows() throws Exception {
    assertThat(run(pushing(WRITE))).as(said()).isTrue();

    assertThat(onRemote("rev-parse main")).isEqualTo(board.status("a").submission().landedCommit());
    assertThat(sh("cat a; git status --porcelain")).isEqualTo("a");
  }

  @Test
  void noHiddenRefIsLeft() throws Exception {
    run(pushing(WRITE));

    assertThat(onRemote("for-each-ref --format='%(refname)'")).isEqualTo("refs/heads/main");
    assertThat(sh("git for-each-ref --format='%(refname)'"))
        .isEqualTo("refs/heads/main\nrefs/remotes/origin/main");
  }

  @Test
  void aTeammatesPushDuringTheCheckIsKept() throws Exception {
    Running running = start(pushing(WRITE).check("ls a || exit 0; " + pauseAt("check")));
    awaitPoint("check");
    sh(
        "touch $T/mate/theirs; "
            + MATE
            + "add .; "
            + MATE
            + "commit -qm Theirs; "
            + MATE
            + "push -q");
    resume("check");

    assertThat(running.finish()).isTrue();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nTheirs\nStart");
  }

  @Test
  void aCommitThatATeammateDropsStaysDropped() throws Exception {
    sh(MATE + "commit -qm Mistake --allow-empty; " + MATE + "push -q");
    Running running = start(pushing(WRITE).check("ls a || exit 0; " + pauseAt("check")));
    awaitPoint("check");
    sh(MATE + "push -qf origin HEAD~:main");
    resume("check");

    assertThat(running.finish()).isTrue();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nStart");
  }

  @Test
  void aDroppedCommitInTheCheckoutIsNotTakenForThePersonsOwn() throws Exception {
    sh(MATE + "commit -qm Mistake --allow-empty; " + MATE + "push -q; git pull -q origin main");
    sh(MATE + "push -qf origin HEAD~:main");

    assertThat(run(pushing(WRITE))).as(said()).isTrue();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nStart");
  }

  @Test
  void workIsNotBlamedForWhatATeammateHasMendedMeanwhile() throws Exception {
    String mend =
        "touch $T/mate/mended; %1$s add .; %1$s commit -qm Mend; %1$s push -q".formatted(MATE);
    Running running =
        start(
            pushing(WRITE)
                .check("ls a || exit 0; ls mended && exit; " + pauseAt("check") + "; false"));
    awaitPoint("check");
    sh(mend);
    resume("check");

    assertThat(running.finish()).isTrue();
    assertThat(events("a", EventType.REJECTED)).isEmpty();
  }

  @Test
  void editsInTheCheckoutDoNotHoldUpThePush() throws Exception {
    sh("echo mine >shared");

    assertThat(run(pushing("echo theirs >shared"))).isTrue();
    assertThat(onRemote("show main:shared") + " " + sh("cat shared")).isEqualTo("theirs mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git remote remove origin                                    | git remote add origin
          rm -rf $T/remote                                            | cannot fetch from origin
          git remote set-url --push origin $T/nowhere                 | cannot push to origin
          git fetch -q --depth 1                                      | git fetch --unshallow origin
          git commit -qm Mine --allow-empty                           | git push origin main
          git checkout -qb feature; git commit -qm Mine --allow-empty | git push origin feature
          """)
  void whatIsKnownAtTheStartIsRefusedBeforeAnyClaim(String change, String fix) throws Exception {
    sh(change);

    assertThatThrownBy(() -> pushing(WRITE).build().run()).hasMessageContaining(fix);
    assertThat(events("a", EventType.CLAIMED)).isEmpty();
  }

  @Test
  void aBranchThatTheRemoteLacksIsMadeThere() throws Exception {
    sh("git branch feature");

    assertThat(run(pushing(WRITE).into("feature"))).isTrue();
    assertThat(onRemote("log --format=%s feature")).isEqualTo("Do a\nStart");
  }

  @Test
  void aRefusalEndsTheRunAtNoCost() throws Exception {
    hook("update", "[ $1 != refs/heads/main ] || { echo main is protected; exit 1; }");

    assertThat(run(pushing(WRITE))).isFalse();
    assertThat(said()).contains("main is protected");
    assertThat(board.status("a"))
        .extracting(Task::gate, Task::lease, Task::setbacks)
        .containsExactly(Gate.LAND, null, 0);
  }

  @Test
  void anAbsentRemoteIsWaitedFor() throws Exception {
    Running running = start(pushing(WRITE + "; mv $T/remote $T/away"));
    awaitNotice("Waiting for origin");
    sh("mv $T/away $T/remote");

    assertThat(running.finish()).isTrue();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nStart");
  }

  @Test
  void aTaskIsHeldUntilTheRemoteHasItsSavedWork() throws Exception {
    Running running = start(pushing("touch half; mv $T/remote $T/away; exit 1").attempts(1));
    awaitNotice("Waiting for origin");
    assertThat(events("a", EventType.FAILED)).isEmpty();
    sh("mv $T/away $T/remote");
    running.finish();

    assertThat(onRemote("rev-list --all --objects")).contains("half");
  }

  @Test
  void aPushIsNotTriedAgainOnceItsLeaseHasRunOut() throws Exception {
    board.planner().updateTask("a", spec -> spec.lease(Duration.ofSeconds(3)));
    Running running = start(pushing(WRITE).check("ls a || exit 0; " + pauseAt("check")));
    awaitPoint("check");
    sh("mv $T/remote $T/away");
    resume("check");
    awaitNotice("Waiting for origin");
    isStoreAway = true;
    await(() -> board.status("a").lease() == null);
    board.planner("lead").cancel("a", null);
    sh("mv $T/away $T/remote");
    isStoreAway = false;
    running.finish();

    assertThat(onRemote("log --format=%s main")).isEqualTo("Start");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void commitsThatMissALandingElsewhereAreKeptAndNamed(boolean isFetchedByHand) throws Exception {
    run(pushing("touch first; exit 1").attempts(1));
    String branch = taskBranch();
    String clone = isFetchedByHand ? "mate" : "project";
    if (isFetchedByHand) {
      sh(MATE + "fetch -q $P " + branch + ":" + branch);
    }
    sh(
        "cd $T/%s; git checkout -q %s; touch mine; git add .; git -c user.name=Ann -c user.email=ann@localhost commit -qm Mine; git checkout -q main"
            .formatted(clone, branch));
    board.planner("lead").unblock("a", null);
    run(
        runnerIn(folder.resolve(isFetchedByHand ? "project" : "mate"))
            .push(true)
            .command(List.of("touch", "second")));

    run(runnerIn(folder.resolve(clone)).push(true).jobs(0));
    run(runnerIn(folder.resolve(clone)).push(true).jobs(0));

    assertThat(sh("git -C $T/" + clone + " log -1 --format=%s " + branch)).isEqualTo("Mine");
    assertThat(said(Notice.Kind.WARNING)).anyMatch(warning -> warning.contains(branch));
    assertThat(texts("a", EventType.COMMENTED)).singleElement().asString().contains(branch, "Ann");
  }

  @Test
  void landingAnotherClonesWorkSparesABranchThatAPersonMade() throws Exception {
    board.planner().updateTask("a", spec -> spec.review(true));
    run(pushing("touch first; exit 1").attempts(1));
    String branch = taskBranch();
    sh(MATE + "fetch -q $P " + branch + ":" + branch + "; " + MATE + "checkout -q " + branch);
    sh(
        "touch $T/mate/mine; %1$s add .; %1$s commit -qm Mine; %1$s checkout -q main"
            .formatted(MATE));
    board.planner("lead").unblock("a", null);
    runUntilIdle(pushing(WRITE)).stop();
    board.planner("lead").approve("a", null);
    sh(MATE + "fetch -q $P " + branch);

    assertThat(run(inOtherClone().push(true).jobs(0))).as(said()).isTrue();
    assertThat(sh(MATE + "log --branches --format=%s")).contains("Mine");
  }

  @Test
  void aLostReplyLandsOnce() throws Exception {
    hook(
        "reference-transaction",
        "[ $1 = committed ] && grep -q heads/main && mkdir $T/lost && kill -9 $PPID; exit 0");

    assertThat(run(pushing(WRITE))).as(said()).isTrue();
    assertThat(folder.resolve("lost")).exists();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nStart");
  }

  @Test
  void aLikelySecretIsPushedNowhere() throws Exception {
    run(pushing("echo KEY=1 >.env").attempts(1));

    assertThat(texts("a", EventType.REJECTED)).singleElement().asString().contains(".env");
    assertThat(onRemote("rev-list --all --objects")).doesNotContain(".env");
  }

  @Test
  void programsGetNoTokenOfAForge() throws Exception {
    variables.put("GH_TOKEN", "dummy-token");
    run(pushing("env >$T/env; git config --list >>$T/env; " + WRITE));

    assertThat(read("env"))
        .contains("TASKBOARD_SLOT")
        .doesNotContain("dummy-token", "remote.origin");
  }

  @Test
  void anotherCloneGoesOnWithSavedWork() throws Exception {
    run(pushing("touch half; exit 1").attempts(1));
    board.planner("lead").unblock("a", null);

    assertThat(run(inOtherClone().push(true).command(List.of("touch", "whole")))).isTrue();
    assertThat(onRemote("ls-tree --name-only main")).isEqualTo("half\nshared\nwhole");
  }

  @Test
  void anotherCloneLandsAHandIn() throws Exception {
    board.planner().updateTask("a", spec -> spec.review(true));
    Running first = start(pushing(WRITE));
    awaitNotice("Waiting for a person");
    first.stop();
    board.planner("lead").approve("a", null);

    assertThat(run(inOtherClone().push(true).jobs(0))).as(said()).isTrue();
    assertThat(onRemote("log --format=%s main")).isEqualTo("Do a\nStart");
  }

  @Test
  void aRunInAnotherCloneIsRefusedUnlessBothPush() throws Exception {
    start(runner(pauseAt("work")));
    awaitPoint("work");

    assertThatThrownBy(() -> inOtherClone().jobs(0).build().run())
        .hasMessageContaining("Builder.push");
  }

  @Test
  void aRunInAnotherCloneIsRefusedIfItJudgesDifferently() throws Exception {
    start(pushing(pauseAt("work")));
    awaitPoint("work");

    assertThatThrownBy(() -> inOtherClone().push(true).jobs(0).check("true").build().run())
        .hasMessageContaining("differently (check)");
  }

  @Test
  void workThatBeganOnAnUnpushedCommitDoesNotPublishIt() throws Exception {
    commit("touch private");
    run(runner("touch half; exit 1").attempts(1));
    sh("git reset -q --hard origin/main");
    run(pushing("true"));

    assertThat(onRemote("rev-list --all --objects")).doesNotContain("private");
  }

  @Test
  void workThatAPersonHasEditedIsNotPushedOverAnotherClones() throws Exception {
    run(pushing("touch first; exit 1").attempts(1));
    board.planner("lead").unblock("a", null);
    run(inOtherClone().push(true).command(List.of("sh", "-c", "touch second; exit 1")).attempts(1));
    sh("git worktree add -q ../trial " + taskBranch());
    board.planner("lead").unblock("a", null);
    run(pushing("true"));

    assertThat(onRemote("rev-list --all --objects")).contains("first");
    assertThat(onRemote("ls-tree --name-only $(git -C $T/remote rev-parse --glob=refs/taskboard)"))
        .contains("second");
  }

  @Test
  void aPushUrlOfAnotherRepositoryEndsTheRun() throws Exception {
    sh("git clone -q --bare $T/remote $T/fork; git remote set-url --push origin $T/fork");
    sh(MATE + "commit -qm Theirs --allow-empty; " + MATE + "push -q $T/fork main");

    assertThat(run(pushing(WRITE))).isFalse();
    assertThat(said()).contains("git remote -v");
  }

  @Test
  void aRemoteWithoutPushIsRefused() {
    assertThatThrownBy(() -> runner(WRITE).remote("origin").build())
        .hasMessageContaining("Builder.push");
  }

  private Runner.Builder pushing(String agent) {
    return runner(agent).push(true);
  }

  private Runner.Builder inOtherClone() {
    return Runner.builder(board, folder.resolve("mate"))
        .environment(variables)
        .check("test ! -e broken")
        .listener(notices::add);
  }

  private String onRemote(String command) throws Exception {
    return sh("git -C $T/remote " + command);
  }

  private void hook(String name, String script) throws IOException {
    Files.move(
        install(name, "#!/bin/sh\n" + script + "\n"), folder.resolve("remote/hooks/" + name));
  }
}
