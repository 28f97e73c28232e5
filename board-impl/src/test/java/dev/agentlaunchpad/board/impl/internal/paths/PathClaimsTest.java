package dev.agentlaunchpad.board.impl.internal.paths;

import static dev.agentlaunchpad.board.impl.internal.paths.PathOverlap.mayOverlap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.OnEveryStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathClaimsTest extends OnEveryStore {
  private final List<TaskSpec> leased = new ArrayList<>();

  /** In the order in which they are offered. Each of the relative paths is named several times. */
  private static List<TaskSpec> tasks() {
    List<String> paths =
        new RandomPaths(2).list(400).stream().filter(path -> path.matches("[abc].*/.*")).toList();
    return IntStream.range(0, 80)
        .mapToObj(
            i -> task("t" + (100 + i)).paths(List.of(paths.get(i), paths.get(i * 7 % 50))).build())
        .toList();
  }

  /** How a refusal names the first lease in the way, found by comparing every pair. */
  private Optional<String> inTheWay(TaskSpec task) {
    for (TaskSpec holder : leased) {
      for (String path : task.paths()) {
        for (String held : holder.paths()) {
          if (mayOverlap(path, held)) {
            return Optional.of("\"" + holder.id() + "\" (" + held + ")");
          }
        }
      }
    }
    return Optional.empty();
  }

  @Test
  void claimIsRefusedForTheFirstLeaseThatThePairwiseRuleFinds() {
    Board board = boardOf();
    board.planner().addTasks(tasks());

    for (TaskSpec task : tasks()) {
      Optional<String> rival = inTheWay(task);
      if (rival.isPresent()) {
        assertRefused(ErrorCode.PATH_CONFLICT, () -> board.claim(task.id(), "you"), rival.get());
      } else {
        board.claim(task.id(), task.id());
        leased.add(task);
        clock.advance(Duration.ofMillis(1));
      }
    }
    assertThat(leased).hasSizeBetween(5, 60);
  }

  @Test
  void claimNextPassesOverWhatThePairwiseRuleRefuses() {
    Board board = boardOf();
    board.planner().addTasks(tasks());

    for (TaskSpec task : tasks()) {
      if (inTheWay(task).isEmpty()) {
        assertThat(board.worker(task.id()).claimNext().task().id()).isEqualTo(task.id());
        leased.add(task);
      }
    }
    assertThat(board.worker("last").claimNext().task()).isNull();
    assertThat(leased).hasSizeBetween(5, 60);
  }
}
