package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Worker;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest extends OnAProject {
  @Test
  void checksAreCountedByTheirResult() {
    add("a");
    add("b");
    Worker queue = board.worker("queue");
    queue.recordCheck("a", Gate.LAND, Duration.ZERO, CheckResult.FAILED, null);
    queue.recordCheck("b", Gate.LAND, Duration.ZERO, CheckResult.FAILED, null);
    queue.recordCheck("b", Gate.LAND, Duration.ZERO, CheckResult.FLAKY, null);

    Report report = Report.after(0, board);

    assertThat(report.checks()).isEqualTo(Map.of(CheckResult.FAILED, 2, CheckResult.FLAKY, 1));
    assertThat(report.flakyChecks()).extracting(Event::taskId).containsExactly("b");
  }
}
