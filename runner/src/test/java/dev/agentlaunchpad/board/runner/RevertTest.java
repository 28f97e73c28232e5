package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Verdict;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Undoing what has landed. */
class RevertTest extends OnAProject {
  private static final String NO_AGENT = "touch $T/paid; exit 1";

  private void land(String id, String script) throws Exception {
    add(id);
    assertAllLands(runner(script));
  }

  private String revert(String id) {
    return board.planner("lead").revert(id, "It is slow").followUp().id();
  }

  @Test
  void gitUndoesALandingAtNoCost() throws Exception {
    land("a", WRITE + "; echo changed >shared");
    land("b", WRITE);
    String id = revert("a");

    assertAllLands(runner(NO_AGENT).check("test -e b"));

    assertThat(filesOn("main")).containsExactly("b", "shared");
    assertThat(sh("git diff main~3 main -- shared")).isEmpty();
    assertThat(sh("git log -1 --format=%B"))
        .startsWith("Revert \"")
        .contains("It is slow", board.status("a").submission().landedCommit());
    assertThat(events(id, EventType.RAN).get(0).usage().costUsd()).isZero();
    assertThat(folder.resolve("paid")).doesNotExist();
  }

  @Test
  void conflictTakesAnAgent() throws Exception {
    land("a", WRITE + "; echo one >shared");
    land("b", "echo two >shared");
    revert("a");

    assertAllLands(runner("cat >$T/prompt; cp shared $T/saw; echo mended >shared"));

    assertThat(read("saw")).contains("<<<<<<<");
    assertThat(read("prompt")).contains("Conflicts", "Task: b", "It is slow");
    assertThat(filesOn("main")).containsExactly("shared");
  }

  @Test
  void newFileThatHasChangedSinceTakesAnAgent() throws Exception {
    land("a", WRITE);
    land("b", "echo more >>a");
    revert("a");

    assertAllLands(runner("cat >$T/prompt; rm a"));

    assertThat(read("prompt")).contains("Conflicts", "Task: b");
    assertThat(filesOn("main")).containsExactly("shared");
  }

  @Test
  void revertThatFailsTheCheckGoesToAnAgent() throws Exception {
    land("a", WRITE);
    String id = revert("a");

    assertAllLands(runner("touch other").check("test $(ls | wc -l) -eq 2"));

    assertThat(events(id, EventType.REJECTED)).hasSize(1);
    assertThat(filesOn("main")).containsExactly("other", "shared");
  }

  @Test
  void workThatTheTargetLacksIsNotReverted() throws Exception {
    land("a", WRITE);
    sh("git reset -q --hard HEAD^");
    String id = revert("a");

    assertThat(run(NO_AGENT)).isFalse();

    assertThat(board.status(id).reason()).contains("nothing to revert");
    assertThat(folder.resolve("paid")).doesNotExist();
  }

  @Test
  void mergeCommitOfAForgeIsUndoneWhole() throws Exception {
    mergeOnAForge(
        "touch other; git add other; git commit -qm Other; git merge -q --no-ff -m Merge pull");
    assertAllLands(runner(NO_AGENT));
    assertThat(filesOn("main")).containsExactly("other", "shared");
  }

  @Test
  void commitsThatAForgeHasRebasedAreAllUndone() throws Exception {
    mergeOnAForge("touch other; git add other; git commit -qm Other; git cherry-pick main..pull");
    assertAllLands(runner(NO_AGENT));
    assertThat(filesOn("main")).containsExactly("other", "shared");
  }

  @Test
  void squashOfAForgeIsUndone() throws Exception {
    mergeOnAForge("git merge -q --squash pull; git commit -qm 'In other words'");
    assertAllLands(runner(NO_AGENT));
    assertThat(filesOn("main")).containsExactly("shared");
  }

  @Test
  void laterDependentIsBlockedOnce() throws Exception {
    land("a", WRITE);
    String id = revert("a");
    add("late", spec -> spec.dependsOn(List.of("a")));

    assertThat(run(WRITE)).isFalse();
    assertThat(board.status("late").reason()).contains("a (reverted by " + id + ")");

    board.planner().unblock("late", null);
    assertAllLands(runner(WRITE));
  }

  @Test
  void unblockedDependentGoesOnWithoutTheWork() throws Exception {
    land("a", WRITE);
    add("b", spec -> spec.dependsOn(List.of("a")));
    revert("a");
    assertThat(status("b")).isEqualTo(Status.BLOCKED);

    board.planner().unblock("b", null);

    assertAllLands(runner(WRITE));
    assertThat(filesOn("main")).containsExactly("b", "shared");
  }

  @Test
  void redoMakesUpForARevert() throws Exception {
    land("a", WRITE);
    revert("a");
    String again = board.planner().redo("a", "Make it fast").followUp().id();
    assertAllLands(runner("test ! -e a && " + WRITE).jobs(2));
    add("late", spec -> spec.dependsOn(List.of("a")));

    assertAllLands(runner(WRITE));
    assertThat(filesOn("main")).containsExactly(again, "late", "shared");
  }

  /**
   * Has a pull request of a runner's commit and a person's merged by this script, and reverts it.
   */
  private void mergeOnAForge(String script) throws Exception {
    add("a");
    sh("git config user.name Mate; git config user.email mate@example.com; git checkout -qb pull");
    sh(
        "touch ours; git add ours; git commit -qm Ours -m 'Task: a'; touch theirs; git add theirs; git commit -qm Theirs");
    board.claim("a", "other");
    board.worker("other").addGates("a", Set.of(Gate.LAND), null);
    board.submit("a", "other", sh("git rev-parse HEAD"));
    board.worker("forge").reportPullRequest("a", "https://forge.example/pulls/1", null, null, null);
    sh("git checkout -q main; " + script);
    board
        .planner("forge")
        .judge("a", Verdict.approve(Gate.LAND, null).landedAs(sh("git rev-parse HEAD")));
    revert("a");
  }
}
