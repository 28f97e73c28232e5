package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest extends OnAProject {
  private static final String SUBMODULES = "git submodule -q update --init";

  @Test
  void filesThatOnlyAnotherBranchIgnoresAreKeptOutOfTheNextTask() throws Exception {
    add("a", "b");
    run(
        runner(
                "[ $TASKBOARD_TASK_ID = b ] || { echo notes >.gitignore; echo mine >notes; exit 1; }; "
                    + WRITE)
            .attempts(1));
    assertThat(filesOn("main")).containsExactly("b", "shared");
    assertThat(kept("notes")).isEqualTo("mine");
  }

  @Test
  void whatTheSetupMakesIsNotTakenForWork() throws Exception {
    add("a");
    assertThat(
            run(
                runner("cp made $T/seen; " + WRITE)
                    .setup("echo set up >made")
                    .check("test -e made")))
        .isTrue();
    assertThat(read("seen")).isEqualTo("set up");
    assertThat(filesOn("main")).containsExactly("a", "shared");
  }

  @Test
  void whatTheSetupChangesIsNotTakenForWork() throws Exception {
    add("a");
    assertThat(run(runner("true").setup("echo set up >>shared").attempts(1))).isFalse();
    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains("no different");
  }

  @Test
  void aBranchThatCannotBeMadeFailsWithGitsReason() throws Exception {
    sh("git branch taskboard-task");
    add("a");
    run(runner(WRITE).attempts(1));
    assertThat(said()).contains("'refs/heads/taskboard-task' exists");
  }

  @Test
  void anAgentGetsToMendASetupThatItsWorkBroke() throws Exception {
    add("a");
    String agent =
        "if grep -q 'The setup fails' $TASKBOARD_PROMPT; then rm bad; else touch a bad; fi";
    assertThat(run(runner(agent).setup("test ! -e bad"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"git init -q nested", "git clone -q $P nested"})
  void filesThatGitCannotTakeAreKept(String damage) throws Exception {
    add("a");
    assertThat(
            run(
                "[ -e $T/once ] || { touch $T/once; echo precious >notes; "
                    + damage
                    + "; }; "
                    + WRITE))
        .as(said())
        .isTrue();
    assertThat(texts("a", EventType.FAILED)).singleElement().asString().contains("/kept/");
    assertThat(sh("cat $T/.local/state/taskboard/*/kept/*/files/notes")).isEqualTo("precious");
  }

  @Test
  void theFilesOfAnAgentThatDeletesItsRepositoryAreNotLost() throws Exception {
    add("a");
    assertAllLands(runner(firstThen("echo precious >notes; rm -rf .git", "true") + "; " + WRITE));
    assertThat(history() + kept("notes")).contains("precious");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo more >>lib/shared",
        "cd lib; echo more >>shared; git -c user.name=A -c user.email=a@localhost commit -qam More",
        "git submodule deinit -q lib; echo more >lib/shared"
      })
  void workInsideASubmoduleFailsTheAttemptAndIsKept(String work) throws Exception {
    addSubmodule();
    assertThat(run(runner(WRITE + "; " + work).setup(SUBMODULES).attempts(1))).isFalse();
    assertThat(texts("a", EventType.FAILED))
        .singleElement()
        .asString()
        .contains("lib is a submodule");
    assertThat(sh("cat $T/.local/state/taskboard/*/kept/*/files/lib/shared")).endsWith("more");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", SUBMODULES})
  void workBesideASubmoduleLands(String setup) throws Exception {
    addSubmodule();
    assertThat(run(runner(WRITE).setup(setup))).as(said()).isTrue();
  }

  private void addSubmodule() throws Exception {
    sh(
        "git config --global protocol.file.allow always; git clone -q . $T/lib; git submodule -q add $T/lib; git commit -qm Library");
    add("a");
  }

  @Test
  void aBranchThatAPersonHasCheckedOutBlocksItsTaskAtNoCost() throws Exception {
    add("a");
    run(runner(WRITE + "; " + result("{'question': 'Which?'}")));
    board.planner("lead").unblock("a", "That one");
    sh("git worktree add -q ../trial " + taskBranch());

    assertThat(run(WRITE)).isFalse();

    assertThat(texts("a", EventType.BLOCKED)).last().asString().contains("/trial");
    assertThat(texts("a", EventType.FAILED)).isEmpty();
  }

  @Test
  void anAgentThatChecksOutTheTargetGetsNothingPastTheCheck() throws Exception {
    sh("git branch release");
    add("a");
    run(runner("git checkout -q release; touch broken").into("release").attempts(1));
    assertThat(filesOn("release")).containsExactly("shared");
    assertThat(filesOn(taskBranch())).contains("broken");
  }

  @Test
  void aLockThatAKilledGitLeftIsCleared() throws Exception {
    add("a");
    assertThat(run(WRITE + "; touch $(git rev-parse --git-dir)/index.lock")).isTrue();
    assertThat(events("a", EventType.FAILED)).isEmpty();
  }

  @Test
  void deletedWorkspacesAreMadeAgain() throws Exception {
    add("a");
    run(WRITE);
    sh("rm -rf $T/.local");
    add("b");
    assertThat(run(WRITE)).isTrue();
    assertThat(sh("git worktree list")).hasLineCount(1);
  }
}
