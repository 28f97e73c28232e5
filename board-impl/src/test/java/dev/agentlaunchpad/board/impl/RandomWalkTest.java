package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random calls on two boards of one store, against a model of the contract. */
@Tag("slow")
class RandomWalkTest extends OnEveryStore {
  private static final int TASKS = 25;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void boardAgreesWithTheModel(long seed) {
    Random random = new Random(seed);
    List<TaskSpec.Builder> specs = new ArrayList<>();
    for (int i = 0; i < TASKS; i++) {
      String[] dependencies =
          i == 0
              ? new String[0]
              : random.ints(random.nextInt(3), 0, i).mapToObj(n -> "t" + n).toArray(String[]::new);
      specs.add(
          task("t" + i, dependencies)
              .priority(random.nextInt(3))
              .rewardShares(1 + random.nextInt(2)));
    }
    Model model = new Model(specs.stream().map(TaskSpec.Builder::build).toList());
    Board[] boards = {boardOf(specs.toArray(TaskSpec.Builder[]::new)), boardOf()};

    for (int step = 0; step < 400; step++) {
      Board board = boards[random.nextInt(2)];
      String agent = "agent-" + random.nextInt(4);
      String held = model.heldBy(agent);
      String id = held != null && random.nextInt(3) == 0 ? held : "t" + random.nextInt(TASKS + 1);
      switch (random.nextInt(12)) {
        case 0, 1, 2, 3 ->
            assertThat(outcome(() -> board.claim(id, agent))).isEqualTo(model.claim(id, agent));
        case 4, 5, 6 ->
            assertThat(outcome(() -> board.submit(id, agent, COMMIT)))
                .isEqualTo(model.end(id, agent, true));
        case 7 ->
            assertThat(outcome(() -> board.worker(agent).release(id, null)))
                .isEqualTo(model.end(id, agent, false));
        case 8, 9 ->
            assertThat(Optional.ofNullable(board.worker(agent).claimNext().task()).map(Task::id))
                .isEqualTo(model.claimNext(agent));
        case 10 -> clock.advance(Duration.ofSeconds(10L * random.nextInt(4)));
        default -> {
          boards[0].close();
          boards[0] = boardOf();
        }
      }
      assertThat(ids(boards[random.nextInt(2)].listTasks(agent)))
          .as("step %d", step)
          .isEqualTo(model.list(agent));
    }
    assertThat(boards[0].queries().summary().count(Status.SUBMITTED))
        .isEqualTo(model.submitted.size())
        .isGreaterThan(5);
  }

  private static Optional<ErrorCode> outcome(Runnable call) {
    try {
      call.run();
      return Optional.empty();
    } catch (BoardException e) {
      return Optional.of(e.code());
    }
  }

  private final class Model {
    final Map<String, TaskSpec> tasks = new HashMap<>();
    final Set<String> submitted = new HashSet<>();
    final Map<String, Map.Entry<String, Instant>> leases = new HashMap<>();

    Model(List<TaskSpec> specs) {
      specs.forEach(spec -> tasks.put(spec.id(), spec));
    }

    String holder(String id) {
      Map.Entry<String, Instant> lease = leases.get(id);
      return lease != null && lease.getValue().isAfter(clock.instant()) ? lease.getKey() : null;
    }

    String heldBy(String agent) {
      return tasks.keySet().stream().filter(id -> agent.equals(holder(id))).findAny().orElse(null);
    }

    List<String> list(String agent) {
      return tasks.values().stream()
          .filter(task -> !submitted.contains(task.id()) && submitted.containsAll(task.dependsOn()))
          .filter(task -> holder(task.id()) == null || holder(task.id()).equals(agent))
          .sorted(
              Comparator.comparing(TaskSpec::priority)
                  .thenComparing(task -> -task.rewardShares())
                  .thenComparing(TaskSpec::id))
          .map(TaskSpec::id)
          .toList();
    }

    Optional<ErrorCode> claim(String id, String agent) {
      if (!tasks.containsKey(id) || submitted.contains(id)) {
        return end(id, agent, false);
      }
      if (holder(id) != null && !holder(id).equals(agent)) {
        return Optional.of(ErrorCode.ALREADY_CLAIMED);
      }
      if (!submitted.containsAll(tasks.get(id).dependsOn())) {
        return Optional.of(ErrorCode.NOT_READY);
      }
      if (heldBy(agent) != null && !heldBy(agent).equals(id)) {
        return Optional.of(ErrorCode.LEASE_LIMIT);
      }
      leases.put(id, Map.entry(agent, clock.instant().plus(LEASE)));
      return Optional.empty();
    }

    Optional<String> claimNext(String agent) {
      Optional<String> next =
          Optional.ofNullable(heldBy(agent)).or(() -> list(agent).stream().findFirst());
      next.ifPresent(id -> claim(id, agent));
      return next;
    }

    Optional<ErrorCode> end(String id, String agent, boolean submit) {
      if (!tasks.containsKey(id)) {
        return Optional.of(ErrorCode.TASK_NOT_FOUND);
      }
      if (submitted.contains(id)) {
        return Optional.of(ErrorCode.ALREADY_SUBMITTED);
      }
      if (!agent.equals(holder(id))) {
        return Optional.of(ErrorCode.NOT_CLAIMED);
      }
      leases.remove(id);
      if (submit) {
        submitted.add(id);
      }
      return Optional.empty();
    }
  }
}
