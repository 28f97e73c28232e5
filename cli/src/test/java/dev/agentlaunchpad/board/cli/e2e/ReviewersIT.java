package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two copies of one client, which call themselves by one name, each with a server of its own. */
@Timeout(120)
class ReviewersIT {
  private static final int TASKS = 200;

  @TempDir Path folder;

  @Test
  void twoReviewersJudgeEachHandInOnce() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(TASKS, i -> List.of())) {
      try (Board board =
          Boards.builder()
              .tasksFile(Path.of(fleet.variables.get("TASKS_FILE")))
              .state(fleet.variables.get("STATE_FILE"))
              .open()) {
        board.planner().setGates(Set.of(Gate.REVIEW));
        for (int i = 0; i < TASKS; i++) {
          board.claim("t" + i, "author");
          board.submit("t" + i, "author", Fleet.COMMIT);
        }
        List<Server> servers =
            Fleet.atOnce(2, i -> fleet.serve("--tools", "claim_next,review", "--agent", "auto"));

        List<List<String>> judged = Fleet.atOnce(2, i -> review(servers.get(i)));

        assertThat(judged).allMatch(own -> !own.isEmpty());
        assertThat(judged.stream().flatMap(List::stream)).hasSize(TASKS).doesNotHaveDuplicates();
        List<Event> verdicts =
            board
                .queries()
                .events(EventFilter.builder().build(), PageRequest.first(1000))
                .items()
                .stream()
                .filter(
                    event ->
                        event.type() == EventType.APPROVED || event.type() == EventType.REJECTED)
                .toList();
        assertThat(verdicts).extracting(Event::taskId).hasSize(TASKS).doesNotHaveDuplicates();
        assertThat(board.queries().summary().count(Status.SUBMITTED)).isEqualTo(TASKS * 9 / 10);
      }
    }
  }

  /** Rejects every tenth task, and returns those that it has judged. */
  private static List<String> review(Server server) throws IOException {
    List<String> judged = new ArrayList<>();
    for (String id;
        (id = taskOf(server.call("claim_next", "agent_id", "claude", "gate", "review")))
            != null; ) {
      String verdict = id.endsWith("0") ? "reject" : "approve";
      assertThat(
              Server.code(
                  server.call("review", "task_id", id, "agent_id", "claude", "verdict", verdict)))
          .isEqualTo("OK");
      judged.add(id);
    }
    return judged;
  }

  @Test
  void aServerThatIsStartedAgainHasItsTaskAgain() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(3, i -> List.of())) {
      Server first = fleet.serve("--tools", "worker", "--agent", "auto");
      Server second = fleet.serve("--tools", "worker", "--agent", "auto");
      assertThat(taskOf(first.call("claim_next"))).isEqualTo("t0");
      assertThat(taskOf(second.call("claim_next"))).isEqualTo("t1");

      second.kill();

      assertThat(taskOf(fleet.serve("--tools", "worker", "--agent", "auto").call("claim_next")))
          .isEqualTo("t1");
    }
  }

  private static String taskOf(Fields reply) {
    assertThat(Server.code(reply)).isEqualTo("OK");
    return reply.has("task") ? Fields.of(reply.object("task")).string("id") : null;
  }
}
