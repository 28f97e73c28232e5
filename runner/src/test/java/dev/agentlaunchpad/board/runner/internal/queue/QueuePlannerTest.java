package dev.agentlaunchpad.board.runner.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Action;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Added;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Blame;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Build;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Built;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Cancel;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Check;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Checked;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Event;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Landed;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Publish;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.Removed;
import dev.agentlaunchpad.board.runner.internal.queue.QueuePlanner.TargetMoved;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** In the examples a commit is named for what it holds: {@code main+a+b} is b built on a. */
final class QueuePlannerTest {
  private final QueuePlanner planner = new QueuePlanner("main", 4, 1, Comparator.naturalOrder());

  @Test
  void rulesHoldAndEveryItemEndsInRandomRuns() {
    Set<QueueModel.End> ends = new HashSet<>();
    for (int seed = 0; seed < 1000; seed++) {
      try {
        ends.addAll(new QueueModel(seed).run());
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed, e);
      }
    }
    assertThat(ends).containsExactlyInAnyOrder(QueueModel.End.values());
  }

  @Test
  void eachItemIsCheckedOnThoseAheadOfIt() {
    assertThat(add("a", "b")).containsExactly(check(1, "a", "main+a"), check(2, "b", "main+a+b"));
  }

  @Test
  void checkedCommitsLandInOrder() {
    add("a", "b");
    assertThat(pass(2)).isEmpty();
    assertThat(pass(1)).containsExactly(new Publish("a", "main+a"));
    assertThat(on(new Landed("a"))).containsExactly(new Publish("b", "main+a+b"));
  }

  @Test
  void itemsBehindAFailureAreRebuiltWithoutIt() {
    add("a", "b", "c");
    assertThat(fail(2)).containsExactly(new Cancel(3), check(4, "c", "main+a+c"));
  }

  @Test
  void outsideCommitRebuildsAll() {
    add("a", "b");
    assertThat(on(new TargetMoved("new")))
        .containsExactly(
            new Cancel(1), new Cancel(2), check(3, "a", "new+a"), check(4, "b", "new+a+b"));
  }

  @Test
  void cancelledCheckKeepsItsSlotUntilItEnds() {
    add("a", "b", "c", "d");
    assertThat(on(new TargetMoved("new"))).hasSize(4).hasOnlyElementsOfType(Cancel.class);
    assertThat(fail(3)).containsExactly(check(5, "a", "new+a"));
  }

  @Test
  void failureIsNotBlamedBeforeItIsAtTheHead() {
    add("a", "b");
    assertThat(fail(2)).isEmpty();
    pass(1);
    assertThat(on(new Landed("a"))).containsExactly(retry(3, "b", "main+a+b"));
    assertThat(fail(3)).containsExactly(new Blame("b"));
  }

  @Test
  void retryRunsAlone() {
    add("a", "b");
    assertThat(fail(1)).containsExactly(new Cancel(2));
    assertThat(fail(2)).containsExactly(retry(3, "a", "main+a"));
    assertThat(fail(3)).containsExactly(new Blame("a"), check(4, "b", "main+b"));
  }

  @Test
  void flakyItemLands() {
    add("a");
    fail(1);
    assertThat(pass(2)).containsExactly(new Publish("a", "main+a"));
  }

  @Test
  void conflictWithAnItemThatGoesIsNotBlamed() {
    add("a");
    planner.on(new Added("b", true));
    assertThat(on(new Built("b", "main+a", null, false))).isEmpty();
    assertThat(on(new Removed("a"))).containsExactly(new Cancel(1), check(2, "b", "main+b"));
  }

  @Test
  void windowHalvesAtAFailureThenGrowsByOneAtALanding() {
    add("a");
    fail(1);
    assertThat(planner.window()).isEqualTo(2);
    pass(2);
    on(new Landed("a"));
    assertThat(planner.window()).isEqualTo(3);
    assertThat(add("b", "c", "d", "e")).hasSize(3);
  }

  @Test
  void itemThatStepsAsideLetsTheNextLand() {
    add("a", "b");
    pass(1);
    pass(2);
    assertThat(on(new Removed("a"))).containsExactly(check(3, "b", "main+b"));
    assertThat(pass(3)).containsExactly(new Publish("b", "main+b"));
  }

  @Test
  void bestWaitingItemTakesTheNextPlace() {
    add("m", "n", "o", "p", "z", "a");
    assertThat(on(new Removed("p"))).containsExactly(new Cancel(4));
    assertThat(fail(4)).containsExactly(check(5, "a", "main+m+n+o+a"));
  }

  @Test
  void checkBeforeAReviewIsBuiltOnTheTarget() {
    add("a");
    assertThat(on(new Added("b", false))).containsExactly(check(2, "b", "main+b"));
    assertThat(pass(2)).containsExactly(new Publish("b", "main+b"));
  }

  private List<Action> add(String... ids) {
    List<Action> actions = new ArrayList<>();
    for (String id : ids) {
      actions.addAll(on(new Added(id, true)));
    }
    return actions;
  }

  private List<Action> pass(int run) {
    return on(new Checked(run, true));
  }

  private List<Action> fail(int run) {
    return on(new Checked(run, false));
  }

  /** Answers each build at once, and gives the other actions. */
  private List<Action> on(Event event) {
    List<Action> actions = new ArrayList<>();
    List<Event> answers = new ArrayList<>();
    for (Action action : planner.on(event)) {
      if (action instanceof Build build) {
        answers.add(new Built(build.id(), build.onto(), build.onto() + "+" + build.id(), false));
      } else {
        actions.add(action);
      }
    }
    answers.forEach(answer -> actions.addAll(on(answer)));
    return actions;
  }

  private static Check check(int run, String id, String commit) {
    return new Check(run, id, commit, false);
  }

  private static Check retry(int run, String id, String commit) {
    return new Check(run, id, commit, true);
  }
}
