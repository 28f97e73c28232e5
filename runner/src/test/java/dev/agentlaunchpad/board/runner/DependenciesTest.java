package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task starts only on a target that has its dependencies' work. */
class DependenciesTest extends OnAProject {
  @Test
  void aLandingThatWasResetAwayBlocksItsDependent() throws Exception {
    landParser();
    sh("git reset -q --hard HEAD~");
    assertDependentIsBlocked();
  }

  @Test
  void workThatLandedOnAnotherBranchBlocksItsDependent() throws Exception {
    sh("git branch release");
    add("parser");
    assertAllLands(runner(WRITE).into("release"));
    assertDependentIsBlocked();
  }

  @Test
  void workThatWasDoneOnABranchBlocksItsDependent() throws Exception {
    submitParserFrom("git worktree add -q -b side ../other");
    assertDependentIsBlocked();
  }

  @Test
  void workThatWasDoneInAnotherCloneBlocksItsDependent() throws Exception {
    submitParserFrom("git clone -q -c user.name=Bob -c user.email=bob@example.com . ../other");
    assertDependentIsBlocked();
  }

  @Test
  void unblockOverrides() throws Exception {
    submitParserFrom("git worktree add -q -b side ../other");
    assertDependentIsBlocked();
    board.planner("lead").unblock("b", null);
    assertAllLands(runner(WRITE));
    assertThat(filesOn("main")).containsExactly("b", "shared");
  }

  @Test
  void theAnswerToAnEarlierQuestionIsNoOverride() throws Exception {
    landParser();
    addDependent();
    run(result("{'question': 'Which colour?'}"));
    board.planner("lead").unblock("b", "Blue");
    sh("git reset -q --hard HEAD~");
    assertThat(run(WRITE)).isFalse();
    assertThat(board.status("b").reason()).contains("parser");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"git merge -q side", "git merge -q --squash side; git commit -qm Squashed"})
  void workThatAPersonHasMergedCounts(String merge) throws Exception {
    submitParserFrom("git worktree add -q -b side ../other");
    sh(merge);
    addDependent();
    assertAllLands(runner(WRITE));
  }

  @Test
  void aSquashOfTheTargetThatHoldsTheLandingCounts() throws Exception {
    landParser();
    commit("touch more");
    sh("git reset -q --soft HEAD~2; git commit -qm Squashed");
    addDependent();
    assertAllLands(runner(WRITE));
  }

  @Test
  void aDependencyWithNoCodeNeedsNoCommit() throws Exception {
    add("parser", spec -> spec.noCode(true));
    addDependent();
    assertAllLands(runner(firstThen(result("{'summary': 'Use a table'}"), WRITE)));
  }

  private void landParser() throws Exception {
    add("parser");
    assertAllLands(runner(WRITE));
  }

  /** The board has no gates, so the task is done with its commit on no target. */
  private void submitParserFrom(String makeOther) throws Exception {
    String commit =
        sh(makeOther + "; cd ../other; echo code >parser; " + COMMIT + "; git rev-parse HEAD");
    add("parser");
    board.claim("parser", "other");
    board.submit("parser", "other", commit);
  }

  private void addDependent() {
    add("b", spec -> spec.dependsOn(List.of("parser")));
  }

  private void assertDependentIsBlocked() throws Exception {
    addDependent();
    assertThat(run("touch $T/started; " + WRITE)).isFalse();
    assertThat(board.status("b"))
        .extracting(Task::status, Task::setbacks)
        .containsExactly(Status.BLOCKED, 0);
    assertThat(board.status("b").reason()).contains("parser");
    assertThat(folder.resolve("started")).doesNotExist();
  }
}
