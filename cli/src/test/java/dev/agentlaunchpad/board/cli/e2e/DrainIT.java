package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Six worker processes, some killed and some failing on purpose, drain a dependency graph. */
@Timeout(300)
@Tag("slow")
class DrainIT {
  private static final int TASKS = 200;
  private static final int WORKERS = 6;

  private static List<String> dependencies(int task) {
    return task < 10
        ? List.of()
        : new Random(task).ints(2, 0, task).distinct().mapToObj(i -> "t" + i).toList();
  }

  @Test
  void eachTaskIsFinishedExactlyOnceAndTheLogShowsIt(@TempDir Path folder) throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(TASKS, DrainIT::dependencies)) {
      fleet.variables.put("LEASE_SECONDS", "3");
      AtomicInteger claims = new AtomicInteger();

      List<List<String>> told = Fleet.atOnce(WORKERS, worker -> work(fleet, worker, claims));

      List<Fields> events =
          fleet
              .run("events", "--json")
              .lines()
              .map(line -> Fields.of(Loose.object("it", JsonTree.parse(line))))
              .toList();
      assertThat(told.stream().flatMap(List::stream)).hasSize(TASKS).doesNotHaveDuplicates();
      assertThat(events).extracting(event -> event.string("type")).contains("failed", "expired");
      assertThat(replay(events)).hasSize(TASKS);
    }
  }

  /** Returns the tasks whose completion this worker was told of. */
  private static List<String> work(Fleet fleet, int worker, AtomicInteger claims)
      throws IOException {
    List<String> finished = new ArrayList<>();
    Server server = fleet.serve("--tools", "worker");
    String agent = "agent-" + worker;
    while (true) {
      Fields next = server.call("claim_next", "agent_id", agent, "wait_seconds", 1);
      if (!next.has("task")) {
        if (next.string("reason").equals("done")) {
          return finished;
        }
        continue;
      }
      String id = Fields.of(next.object("task")).string("id");
      int claim = claims.incrementAndGet();
      if (claim % 50 == 0) {
        server.kill();
        server = fleet.serve("--tools", "worker");
        agent = "agent-" + worker + "-after-" + claim;
      } else if (claim % 11 == 0) {
        server.call("fail", "task_id", id, "agent_id", agent, "reason", "On purpose");
      } else if (Server.code(
              server.call("complete", "task_id", id, "agent_id", agent, "summary", "Done"))
          .equals("OK")) {
        finished.add(id);
      }
    }
  }

  /** Checks that the log is one that the rules allow, and returns the tasks submitted. */
  private static Set<String> replay(List<Fields> events) {
    Map<String, String> holders = new HashMap<>();
    Set<String> submitted = new HashSet<>();
    for (Fields event : events) {
      String id = event.optionalString("task_id");
      String type = event.string("type");
      if (type.equals("claimed")) {
        assertThat(holders.put(id, event.string("actor"))).isNull();
        assertThat(submitted)
            .doesNotContain(id)
            .containsAll(dependencies(Integer.parseInt(id.substring(1))));
      } else if (id != null && !type.equals("renewed")) {
        assertThat(holders.remove(id)).isEqualTo(event.string("actor"));
        assertThat(!type.equals("submitted") || submitted.add(id)).isTrue();
      }
    }
    return submitted;
  }
}
