package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Random calls on a board, of which it refuses many. */
final class RandomWork {
  private static final List<String> TEXTS =
      List.of("same", "same", "caf\u00e9 \ud83d\ude00", "a \"b\"\n\\c");

  private final Sandbox sandbox;
  private final Random random;

  RandomWork(Sandbox sandbox, long seed) {
    this.sandbox = sandbox;
    this.random = new Random(seed);
  }

  void steps(int count) {
    for (int i = 0; i < count; i++) {
      step();
    }
  }

  void step() {
    List<Task> tasks = sandbox.board.queries().tasks();
    try {
      if (tasks.size() < 3 || random.nextInt(6) == 0) {
        sandbox.add(spec(tasks));
      } else {
        List<Task> underWay =
            tasks.stream().filter(task -> task.lease() != null || task.gate() != null).toList();
        act(pick(underWay.isEmpty() || random.nextBoolean() ? tasks : underWay), tasks);
      }
    } catch (BoardException refusal) {
      assertThat(refusal.code()).isNotIn(ErrorCode.STORAGE_ERROR, ErrorCode.INTERNAL_ERROR);
    }
  }

  private void act(Task task, List<Task> tasks) {
    String id = task.id();
    String agent = task.lease() != null ? task.lease().agentId() : "agent-" + random.nextInt(4);
    Worker worker = sandbox.board.worker(agent);
    Planner planner = sandbox.board.planner("reviewer");
    switch (random.nextInt(38)) {
      case 0, 1, 2, 25, 26, 27 ->
          worker.complete(
              id,
              Completion.builder()
                  .summary(pick(TEXTS))
                  .commitHash(random.nextBoolean() ? Sandbox.COMMIT : null)
                  .evidence(
                      List.of(Evidence.of(Evidence.Type.RELEASE, null, "1." + random.nextInt(3))))
                  .build());
      case 3 -> worker.fail(id, pick(TEXTS));
      case 4 -> worker.release(id, pick(TEXTS));
      case 5 -> worker.block(id, pick(TEXTS));
      case 6 -> worker.comment(id, pick(TEXTS));
      case 7 -> worker.register(List.of("skill-" + random.nextInt(3)));
      case 8 -> planner.unblock(id, null);
      case 9 -> planner.cancel(id, pick(TEXTS));
      case 10 -> planner.approve(id, null);
      case 11 -> planner.assign(id, random.nextBoolean() ? agent : null);
      case 12 -> planner.updateTask(id, spec -> spec.priority(random.nextInt(4)));
      case 13 -> planner.updateTask(id, spec -> spec.dependsOn(List.of(pick(tasks).id())));
      case 14 -> sandbox.admin().deleteTask(id);
      case 15 -> sandbox.advance(Duration.ofMinutes(random.nextInt(40)));
      case 16 -> sandbox.admin().reap();
      case 17 ->
          planner.setGates(random.nextBoolean() ? Set.of() : Set.of(pick(List.of(Gate.values()))));
      case 18 -> worker.split(id, List.of(TaskSpec.builder(pick(TEXTS)).build()));
      case 19 -> worker.addGates(id, Set.of(Gate.LAND), "main");
      case 20 -> planner.redo(id, pick(TEXTS));
      case 21 -> worker.claimNext(ClaimOptions.builder().gate(task.gate()).build());
      case 22, 28, 29 ->
          planner.judge(
              id,
              random.nextBoolean()
                  ? Verdict.approve(requireNonNullElse(task.gate(), Gate.LAND), pick(TEXTS))
                  : Verdict.reject(Gate.REVIEW, null));
      case 23 ->
          worker.recordRun(
              id,
              null,
              Duration.ofMillis(1500),
              Usage.fromFields(Map.of("cost_usd", "0.10")),
              pick(TEXTS));
      case 24 -> planner.updateTask(id, spec -> spec.parent(pick(tasks).id()));
      case 36 -> worker.reportWait(id, random.nextBoolean() ? null : pick(TEXTS));
      case 37 ->
          worker.recordCheck(
              id, Gate.LAND, Duration.ofSeconds(2), pick(List.of(CheckResult.values())), null);
      default -> worker.claimNext();
    }
  }

  private TaskSpec.Builder spec(List<Task> tasks) {
    TaskSpec.Builder spec = TaskSpec.builder(pick(TEXTS)).review(random.nextInt(3) == 0);
    if (!tasks.isEmpty() && random.nextBoolean()) {
      spec.dependsOn(List.of(pick(tasks).id(), pick(tasks).id()));
    }
    return switch (random.nextInt(7)) {
      case 0 -> spec.id("given-" + random.nextInt(100));
      case 1 -> spec.maxAttempts(1).labels(List.of("b", "a"));
      case 2 -> spec.onExpiry(OnExpiry.HOLD).lease(Duration.ofMillis(1500));
      case 3 -> spec.retryDelay(Duration.ofMinutes(5)).description(pick(TEXTS));
      case 4 -> spec.replyTo(tasks.isEmpty() ? null : pick(tasks).id());
      case 5 -> spec.parent(tasks.isEmpty() ? null : pick(tasks).id());
      default -> spec;
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
