package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartTest extends OnAProject {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rm -rf .git                                  | git init
          rm -rf .git; git init -q -b main             | git commit --allow-empty
          git checkout -q --detach                     | Builder.into
          touch broken; git add .; git commit -qm Oops | Builder.allowFailingTarget
          """)
  void aRepositoryThatWillNotDoIsRefusedBeforeAnyClaim(String change, String fix) throws Exception {
    sh(change);
    assertRefused(runner(WRITE), fix);
  }

  @Test
  void anUnknownBranchIsRefused() {
    assertRefused(runner(WRITE).into("mian"), "git branch mian");
  }

  @Test
  void aProgramThatIsNotInstalledIsRefused() {
    assertRefused(runner().command(List.of("no-such-agent")), "no-such-agent is not installed");
  }

  @Test
  void anOldGitIsRefusedWithTheVersionThatIsNeeded() throws Exception {
    install("git", "#!/bin/sh\necho git version 2.34.1\n");
    assertRefused(runner(WRITE), "2.38 or later");
  }

  @Test
  void aFailingSetupIsRefusedWithItsOutput() {
    assertRefused(runner(WRITE).setup("echo no network; exit 1"), "no network");
  }

  @Test
  void workspacesInsideTheProjectAreRefused() {
    assertRefused(runner(WRITE).workspaces(project.resolve("trees")), "Builder.workspaces");
  }

  @Test
  void aFailingTargetCanBeMendedWhenThatIsAllowed() throws Exception {
    sh("touch broken; git add .; git commit -qm Oops");
    add("mend");
    assertAllLands(runner("rm broken").allowFailingTarget(true).unprotect("broken"));
  }

  @Test
  void itCommitsWithNoIdentityConfigured() throws Exception {
    sh("git config --remove-section user");
    add("a");
    assertThat(run(WRITE)).isTrue();
    assertThat(sh("git log -1 --format=%an")).isEqualTo("Taskboard");
  }

  @Test
  void theVariablesOfAGitHookLeadNowhereElse() throws Exception {
    add("a");
    Map<String, String> inHook = new HashMap<>(variables);
    inHook.put("GIT_DIR", project.resolve(".git").toString());
    inHook.put("GIT_INDEX_FILE", project.resolve(".git/index").toString());
    assertThat(run(runner(WRITE + "; git add .; git commit -qm Own").environment(inHook))).isTrue();
    assertThat(sh("git log --format=%s")).isEqualTo("Do a\nStart");
  }

  @Test
  void aRunWithNoJobsTurnsTheLandGateOn() throws Exception {
    String commit =
        sh("git worktree add -q ../a; cd ../a; touch a; " + COMMIT + "; git rev-parse HEAD");
    add("a");
    board.claim("a", "other");
    Running running = runUntilIdle(runner().jobs(0));
    String saidAtStart = said();
    board.submit("a", "other", commit);
    assertThat(running.finish()).isTrue();
    assertThat(filesOn("main")).contains("a");
    assertThat(saidAtStart).contains("gate");
  }

  @Test
  void aRunWithNoJobsKeepsTheBoardsOtherGates() throws Exception {
    board.planner().setGates(Set.of(Gate.REVIEW));
    run(runner().jobs(0));
    add("a");
    board.claim("a", "other");
    board.submit("a", "other", sh("git rev-parse HEAD"));
    assertThat(board.status("a").gates()).contains(Gate.REVIEW, Gate.LAND);
  }

  private void assertRefused(Runner.Builder runner, String words) {
    add("a");
    assertThatThrownBy(() -> runner.build().run())
        .isInstanceOf(BoardException.class)
        .hasMessageContaining(words);
    assertThat(events("a", EventType.CLAIMED)).isEmpty();
  }
}
