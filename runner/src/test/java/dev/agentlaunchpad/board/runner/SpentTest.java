package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.impl.Boards;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpentTest {
  @ParameterizedTest
  @CsvSource({"0, $0.00", "0.00004, $0.000040", "0.004, $0.0040", "1.204, $1.20"})
  void onlyNoCostReadsAsZero(double cost, String text) {
    try (Board board = Boards.builder().inMemory().open()) {
      board.planner().addTasks(List.of(TaskSpec.builder("A task").id("a").build()));
      Usage usage = Usage.fromFields(Map.of("cost_usd", cost));
      Event run = board.worker("agent-1").recordRun("a", null, Duration.ZERO, usage, null);

      assertThat(Spent.NOTHING.plus(run).costText()).isEqualTo(text);
    }
  }
}
