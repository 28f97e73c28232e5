package dev.agentlaunchpad.board.runner.internal.lease;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.runner.SettableClock;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class RankedPickerTest {
  private static final String COMMIT = "a".repeat(40);

  private final SettableClock clock = new SettableClock();
  private final Board board = Boards.builder().inMemory().clock(clock).open();
  private final List<String> calls = new ArrayList<>();
  private final Board watched = watched(Board.class, board);
  private final WorkOrder order = new WorkOrder(watched);
  private final TaskPicker plain = new TaskPicker();
  private final RankedPicker picker = new RankedPicker(watched, order, plain);

  @AfterEach
  void close() {
    board.close();
  }

  @Test
  void longestChainGoesFirst() {
    add(task("a"), task("m"), task("n", "m"), task("x"), task("y", "x"), task("z", "y"));
    assertThat(finishAll()).containsExactly("x", "m", "y", "a", "n", "z");
  }

  @Test
  void priorityOutranksAChain() {
    add(task("a"), task("b", "a"), task("z").priority(1));
    assertThat(claim("job-1")).isEqualTo("z");
  }

  @Test
  void taskIsAsUrgentAsTheMostUrgentThatWaitsForIt() {
    add(task("a").priority(2), task("x").priority(9), task("y", "x").priority(9));
    add(task("z", "y").priority(1));
    assertThat(finishAll()).containsExactly("x", "y", "z", "a");
  }

  @Test
  void urgencyPassesThroughParents() {
    add(task("a").priority(2), task("first").priority(9), task("parent", "first").priority(9));
    add(task("child").parent("parent").priority(9), task("last", "parent").priority(1));
    assertThat(finishAll()).containsExactly("first", "child", "last", "a");
  }

  @Test
  void equalsKeepTheBoardsOrder() {
    add(task("T2"), task("T10"), task("rich").rewardShares(5), task("\uFF21"), task("😀"));
    List<String> listed = board.listTasks().stream().map(Task::id).toList();
    assertThat(finishAll()).isEqualTo(listed);
  }

  @Test
  void landingsGoInTheSameOrder() {
    add(task("a"), task("y"), task("z", "y"));
    order.catchUp();
    assertThat(board.listTasks().stream().sorted(order.comparator()).map(Task::id))
        .containsExactly("y", "a");
  }

  @Test
  void setbackPutsATaskBehindItsEqualsOnly() {
    add(task("a"), task("x"), task("y"), task("z", "x", "y"));
    board.worker("job-1").fail(claim("job-1"), "Broken.");
    assertThat(finishAll()).containsExactly("y", "x", "a", "z");
  }

  @Test
  void taskThatWasLetGoGoesBehindItsEquals() {
    add(task("a"), task("b"));
    board.worker("job-1").release(claim("job-1"), null);
    order.catchUp();
    plain.noteIdleTurn("a");
    assertThat(claim("job-1")).isEqualTo("b");
  }

  @Test
  void editsOfThePlanChangeTheOrder() {
    add(task("a"), task("b"), task("x"), task("y"), task("z"));
    assertThat(claim("job-1")).isEqualTo("a");
    add(task("new", "z"));
    assertThat(claim("job-2")).isEqualTo("z");
    board.planner().updateTask("new", edit -> edit.dependsOn(List.of("x", "y")));
    assertThat(claim("job-3")).isEqualTo("x");
    board.planner().cancel("new", null);
    assertThat(claim("job-4")).isEqualTo("b");
  }

  @Test
  void unblockedParentFreesItsChildren() {
    add(task("a"), task("b"), task("parent"), task("z").parent("parent"));
    board.worker("person").block("parent", "Not yet.");
    assertThat(claim("job-1")).isEqualTo("a");
    board.planner().unblock("parent", null);
    assertThat(claim("job-2")).isEqualTo("z");
  }

  @Test
  void taskWhoseLeaseRanOutKeepsItsPlace() {
    add(task("a"), task("y"), task("z", "y"));
    assertThat(claim("job-1")).isEqualTo("y");
    order.catchUp();
    clock.advance(Duration.ofDays(1));
    assertThat(claim("job-2")).isEqualTo("y");
  }

  @Test
  void heldTaskIsResumed() {
    add(task("a"), task("y"), task("z", "y"));
    board.claim("a", "job-1");
    assertThat(claim("job-1")).isEqualTo("a");
  }

  @Test
  void manyTasksThatDoNotFitHideTheOrderOnlyAtFirst() {
    IntStream.range(0, 20)
        .forEach(i -> add(task("gpu" + i).priority(1).capabilities(List.of("gpu"))));
    add(task("a"), task("b"), task("y"), task("z", "y"));
    assertThat(finishAll()).containsExactly("a", "y", "b", "z");
  }

  @Test
  void taskWhosePathsWereHeldKeepsItsPlace() {
    List<String> paths = List.of("src/**");
    add(task("a"), task("b"), task("rival").paths(paths), task("y").paths(paths), task("z", "y"));
    board.claim("rival", "other");
    assertThat(claim("job-1")).isEqualTo("a");
    board.submit("rival", "other", COMMIT);
    assertThat(claim("job-2")).isEqualTo("y");
  }

  @Test
  void planIsReadOnce() {
    add(
        IntStream.range(0, 100)
            .mapToObj(i -> i < 10 ? task("t" + i) : task("t" + i, "t" + i / 2))
            .toArray(TaskSpec.Builder[]::new));
    assertThat(finishAll()).hasSize(100);
    assertThat(calls).containsOnlyOnce("outlines", "claimNext");
  }

  @Test
  void oneSearchAnswersForARoundOfIdleJobs() {
    for (int round = 0; round < 2; round++) {
      calls.clear();
      List.of("job-1", "job-2", "job-3").forEach(job -> assertThat(claim(job)).isNull());
      assertThat(calls).containsOnlyOnce("claimNext");
    }
  }

  @Test
  void jobFindsItsOwnTaskAfterAnotherFoundNothing() {
    add(task("a").assignee("job-2"));
    assertThat(claim("job-1")).isNull();
    assertThat(claim("job-2")).isEqualTo("a");
  }

  @Test
  void oneJobIsKeptForTheNextLinkOfACriticalChain() {
    handInFirstLink(Gate.LAND);
    assertThat(List.of("job-1", "job-2", "job-3").stream().map(this::claim))
        .containsExactly("b", "c", null);
  }

  @Test
  void noJobIsKeptForALandingThatIsOverdue() {
    handInFirstLink(Gate.LAND);
    List.of("job-1", "job-2", "job-3").forEach(this::claim);
    clock.advance(Duration.ofMinutes(2));
    assertThat(claim("job-3")).isEqualTo("d");
  }

  @Test
  void noJobIsKeptForWorkThatIsObstructed() {
    handInFirstLink(Gate.LAND);
    board.worker("queue").reportWait("x", "Edits are in the way.");
    assertThat(List.of("job-1", "job-2", "job-3").stream().map(this::claim))
        .containsExactly("b", "c", "d");
  }

  @Test
  void noJobIsKeptForAReview() {
    handInFirstLink(Gate.REVIEW);
    assertThat(List.of("job-1", "job-2", "job-3").stream().map(this::claim))
        .containsExactly("b", "c", "d");
  }

  /** Leaves three of four jobs idle. */
  private void handInFirstLink(Gate gate) {
    board.planner().setGates(Set.of(gate));
    add(task("a"), task("b"), task("c"), task("d"), task("x"), task("y", "x"), task("z", "y"));
    assertThat(claim("job-1")).isEqualTo("x");
    assertThat(claim("job-4")).isEqualTo("a");
    board.worker("job-1").recordRun("x", null, Duration.ofMinutes(1), Usage.UNKNOWN, null);
    board.submit("x", "job-1", COMMIT);
  }

  private List<String> finishAll() {
    List<String> finished = new ArrayList<>();
    for (String id; (id = claim("job-1")) != null; ) {
      board.submit(id, "job-1", COMMIT);
      finished.add(id);
    }
    return finished;
  }

  private String claim(String agentId) {
    NextClaim claim = picker.claim(agentId, 4, ClaimOptions.builder(), task -> true);
    return claim == null ? null : claim.task().id();
  }

  private void add(TaskSpec.Builder... tasks) {
    board.planner().addTasks(Arrays.stream(tasks).map(TaskSpec.Builder::build).toList());
  }

  private static TaskSpec.Builder task(String id, String... dependsOn) {
    return TaskSpec.builder(id).id(id).priority(5).dependsOn(List.of(dependsOn));
  }

  /** Notes the name of each call. */
  private <T> T watched(Class<T> type, Object real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              calls.add(method.getName());
              try {
                Object result = method.invoke(real, arguments);
                boolean isView = result instanceof Queries || result instanceof Worker;
                return isView ? watched(method.getReturnType(), result) : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
