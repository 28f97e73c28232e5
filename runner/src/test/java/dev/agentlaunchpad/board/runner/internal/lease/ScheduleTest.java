package dev.agentlaunchpad.board.runner.internal.lease;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.runner.SettableClock;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Simulates whole runs on a real board, with a clock that jumps from one event to the next. */
final class ScheduleTest {
  private enum Policy {
    BOARD_ORDER,
    RANKED,
    RANKED_KEEPING_JOBS
  }

  /** A task, whose id is its place in the plan, with its times in milliseconds. */
  private record Work(List<Integer> dependsOn, long attempt, long check) {}

  private record Plan(List<Work> tasks, int jobs) {}

  @Test
  void chainBesideIndependentTasksNeverWaitsForAJob() {
    List<Work> tasks =
        IntStream.range(0, 24)
            .mapToObj(i -> new Work(i > 18 ? List.of(i - 1) : List.of(), 2000, 1000))
            .toList();
    assertThat(millis(new Plan(tasks, 4), Policy.RANKED_KEEPING_JOBS)).isEqualTo(6 * 3000);
  }

  @Test
  void eachRuleShortensRandomPlans() {
    double ranked = meanLogTime(Policy.RANKED);
    assertThat(ranked).isLessThan(meanLogTime(Policy.BOARD_ORDER));
    assertThat(meanLogTime(Policy.RANKED_KEEPING_JOBS)).isLessThan(ranked);
  }

  private static double meanLogTime(Policy policy) {
    return new Random(1)
        .longs(30)
        .mapToDouble(seed -> Math.log((double) millis(randomPlan(new Random(seed)), policy)))
        .average()
        .orElseThrow();
  }

  private static Plan randomPlan(Random random) {
    double linked = 0.2 + 0.6 * random.nextDouble();
    int reach = 1 + random.nextInt(8);
    double spread = 0.8 * random.nextDouble();
    double check = 60_000 * (0.1 + 0.9 * random.nextDouble());
    List<Work> tasks = new ArrayList<>();
    List<Integer> chained = new ArrayList<>();
    for (int size = 20 + random.nextInt(60); tasks.size() < size; ) {
      Set<Integer> dependsOn = new TreeSet<>();
      if (random.nextDouble() < linked) {
        for (int links = 1 + random.nextInt(2); links > 0 && !chained.isEmpty(); links--) {
          dependsOn.add(chained.get(Math.max(0, chained.size() - 1 - random.nextInt(reach))));
        }
        chained.add(tasks.size());
      }
      tasks.add(
          new Work(
              List.copyOf(dependsOn),
              (long) (60_000 * Math.exp(spread * random.nextGaussian())),
              (long) (check * Math.exp(0.1 * random.nextGaussian()))));
    }
    return new Plan(tasks, 2 + random.nextInt(7));
  }

  private static long millis(Plan plan, Policy policy) {
    SettableClock clock = new SettableClock();
    try (Board board =
        Boards.builder().inMemory().clock(clock).leaseDuration(Duration.ofDays(1)).open()) {
      long millis = new Simulation(board, clock, plan, policy).run();
      assertThat(board.queries().summary().unfinished()).isEmpty();
      return millis;
    }
  }

  /** Every hand-in is checked at once, and lands after those that came before it. */
  private static final class Simulation {
    private record Step(long time, int number, Runnable action) {}

    private final Board board;
    private final SettableClock clock;
    private final Plan plan;
    private final Policy policy;
    private final RankedPicker picker;
    private final Set<String> idle = new TreeSet<>();
    private final Queue<Step> steps =
        new PriorityQueue<>(Comparator.comparingLong(Step::time).thenComparingInt(Step::number));
    private int stepCount;
    private long now;
    private long lastLanding;

    Simulation(Board board, SettableClock clock, Plan plan, Policy policy) {
      this.board = board;
      this.clock = clock;
      this.plan = plan;
      this.policy = policy;
      this.picker = new RankedPicker(board, new WorkOrder(board), new TaskPicker());
    }

    long run() {
      board.planner().setGates(Set.of(Gate.LAND));
      board
          .planner()
          .addTasks(IntStream.range(0, plan.tasks().size()).mapToObj(this::spec).toList());
      IntStream.range(0, plan.jobs()).forEach(job -> idle.add("job-" + job));
      idle.removeIf(this::start);
      for (Step step; (step = steps.poll()) != null; ) {
        clock.advance(Duration.ofMillis(step.time() - now));
        now = step.time();
        step.action().run();
        idle.removeIf(this::start);
      }
      return now;
    }

    private boolean start(String job) {
      NextClaim claim =
          policy == Policy.BOARD_ORDER
              ? board.worker(job).claimNext()
              : picker.claim(job, plan.jobs(), ClaimOptions.builder(), task -> true);
      if (claim == null || claim.task() == null) {
        return false;
      }
      String id = claim.task().id();
      Work work = plan.tasks().get(Integer.parseInt(id));
      at(now + work.attempt(), () -> handIn(job, id, work));
      return true;
    }

    private void handIn(String job, String id, Work work) {
      record(id, null, work.attempt());
      board.submit(id, job, "a".repeat(40));
      idle.add(job);
      lastLanding = Math.max(lastLanding, now + work.check());
      at(
          lastLanding,
          () -> {
            record(id, Gate.LAND, work.check());
            board.planner("queue").judge(id, Verdict.approve(Gate.LAND, null));
          });
    }

    /** No job is kept free where no times are known. */
    private void record(String id, Gate gate, long millis) {
      if (policy == Policy.RANKED_KEEPING_JOBS) {
        board.worker("timer").recordRun(id, gate, Duration.ofMillis(millis), Usage.UNKNOWN, null);
      }
    }

    private void at(long time, Runnable action) {
      steps.add(new Step(time, stepCount++, action));
    }

    private TaskSpec spec(int index) {
      return TaskSpec.builder("Task")
          .id(id(index))
          .dependsOn(plan.tasks().get(index).dependsOn().stream().map(Simulation::id).toList())
          .build();
    }

    private static String id(int index) {
      return "%03d".formatted(index);
    }
  }
}
