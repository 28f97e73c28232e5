package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code clean} removes, and what it must not. */
class CleanupTest extends OnAProject {
  @BeforeEach
  void addATask() {
    add("a");
  }

  @Test
  void allThatACancelledTaskHasLeftGoes() throws Exception {
    commit("echo out >.gitignore");
    leaveWork("touch out");
    board.planner().cancel("a", "No need");
    assertThat(reasons()).isEmpty();
    assertThat(sh("git for-each-ref --format='%(refname)'")).isEqualTo("refs/heads/main");
    assertThat(sh("find $T/.local -type f -path '*/project-*'")).isEmpty();
  }

  @Test
  void aLockedBranchKeepsNoOther() throws Exception {
    add("b", "c");
    leaveWork("true");
    String locked = Project.of(board).place("b").branch();
    board.planner().cancel(List.of("a", "b", "c"), "No need", /* withChildren= */ false);
    sh("touch .git/refs/heads/" + locked + ".lock");
    assertThat(reasons()).isNotEmpty().allMatch(said -> said.contains(locked + ".lock"));
    assertThat(taskBranch()).isEqualTo(locked);
  }

  @Test
  void anUnfinishedTaskCarriesOnAfterwards() throws Exception {
    leaveWork("touch first");
    assertThat(reasons()).containsOnly("a is not finished");
    board.planner().unblock("a", null);
    assertAllLands(runner("touch second"));
    assertThat(landedBy("a")).containsExactly("a", "first", "second");
  }

  @Test
  void aLiveRunKeepsItsWorkspace() throws Exception {
    Running run = start(runner(WRITE + "; " + pauseAt("work")));
    awaitPoint("work");
    assertThat(reasons()).contains("a run is using it");
    assertThat(Project.of(board).place("a").folder().resolve("a")).exists();
    resume("work");
    run.finish();
    assertThat(landedBy("a")).containsExactly("a");
  }

  @Test
  void aKilledRunKeepsItsWorkspace() throws Exception {
    run(WRITE);
    sh("touch .git/taskboard/slots/job-1/holder");
    assertThat(reasons()).singleElement().asString().contains("killed");
  }

  @Test
  void aCopyOfTheProjectLeavesTheOriginalsWorkspaces() throws Exception {
    run(WRITE);
    sh("cp -R $P $T/copy");
    assertThat(Project.of(board, folder.resolve("copy"), variables).clean())
        .isNotEmpty()
        .allMatch(item -> item.keptBecause() != null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true                                                     | checked out
          GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi main   | checked out
          touch b; git add b; git commit -qm B; git switch -q main | never landed
          touch b; git add b; git commit -q --amend --no-edit; git switch -q main | never landed
          """)
  void aPersonsBranchStays(String script, String reason) throws Exception {
    leaveWork("true");
    String branch = Project.of(board).place("a").branch();
    sh("git switch -q " + branch + "; " + script);
    board.planner().cancel("a", "No need");
    assertThat(reasons()).isNotEmpty().allMatch(said -> said.contains(reason));
    assertThat(taskBranch()).isEqualTo(branch);
  }

  @Test
  void aBranchWhoseCommitsHaveLandedGoes() throws Exception {
    board.planner().setGates(Set.of(Gate.REVIEW));
    runUntilIdle(runner(WRITE)).stop();
    sh(
        "git worktree add -q ../look "
            + taskBranch()
            + "; cd ../look; touch b; git add b; git commit -qm B");
    board.planner("lead").judge("a", Verdict.approve(Gate.REVIEW, null));
    assertAllLands(runner(WRITE));
    sh("git worktree remove ../look");
    assertThat(taskBranch()).isNotEmpty();
    assertThat(reasons()).isEmpty();
    assertThat(taskBranch()).isEmpty();
  }

  private void leaveWork(String more) throws Exception {
    run(runner(WRITE + "; " + more + "; exit 1").attempts(1));
  }

  /** Cleans, and gives the reasons for what stays. */
  private List<String> reasons() throws IOException {
    return Project.of(board, project, variables).clean().stream()
        .map(Leftover::keptBecause)
        .filter(Objects::nonNull)
        .toList();
  }
}
