package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Fields;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real processes on files that people and git take away. */
@Timeout(180)
class SideFilesIT {
  private static final int TASKS = 300;

  @TempDir Path folder;

  @Test
  void removingTheLockUnderTwoWritersLosesNothing() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(TASKS, i -> List.of())) {
      Path lock = Path.of(fleet.variables.get("STATE_FILE") + ".lock");
      List<Server> servers = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        servers.add(fleet.serve());
        servers.get(i).call("claim", "task_id", "t" + i, "agent_id", "agent-" + i);
        Files.delete(lock);
      }

      List<Integer> won =
          Fleet.atOnce(
              2,
              i -> {
                int submitted = 0;
                for (int task = i; task < TASKS; task++) {
                  Files.deleteIfExists(lock);
                  servers.get(i).call("claim", "task_id", "t" + task, "agent_id", "agent-" + i);
                  Fields reply =
                      servers
                          .get(i)
                          .call(
                              "submit",
                              "task_id",
                              "t" + task,
                              "agent_id",
                              "agent-" + i,
                              "commit_hash",
                              Fleet.COMMIT);
                  submitted += Server.code(reply).equals("OK") ? 1 : 0;
                }
                return submitted;
              });

      assertThat(won.get(0) + won.get(1)).isEqualTo(TASKS);
      assertThat(fleet.run("status", "--json")).contains("\"submitted\":" + TASKS);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "SQLITE"})
  void boardThatIsStashedAndPutBackCarriesOnDespiteALook(StoreKind store) throws Exception {
    try (Fleet fleet = new Fleet(folder, store).withTasks(1, i -> List.of())) {
      fleet.run("claim", "t0", "--agent", "me");
      Server server = fleet.serve();
      Path state = Path.of(fleet.variables.get("STATE_FILE"));
      Path stash = Files.move(state, folder.resolve("stash"));

      fleet.run("list");
      Files.move(stash, state);

      assertThat(server.call("status", "task_id", "t0").string("claimed_by")).isEqualTo("me");
    }
  }

  @Test
  void readerDoesNotWaitForAFrozenWriter() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of())) {
      fleet.run("claim", "t0", "--agent", "me");
      Path lock = Path.of(fleet.variables.get("STATE_FILE") + ".lock");
      try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
        channel.lock();

        assertThat(fleet.run("list", "--all", "--json")).contains("\"claimed_by\":\"me\"");
      }
    }
  }

  @Test
  @Tag("slow")
  void longDescriptionsAreListedInASmallHeap() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.SQLITE)) {
      TaskSpec heavy = TaskSpec.builder("Heavy").description("x".repeat(120 * 1024)).build();
      try (Board board =
          Boards.builder().state(fleet.variables.get("STATE_FILE")).createIfMissing(true).open()) {
        board.planner().addTasks(Collections.nCopies(900, heavy));
      }
      Server server = fleet.withSmallHeap().serve("--tools", "planner,core");

      assertThat(server.call("list_tasks").objects("tasks", task -> task)).hasSize(900);
      assertThat(server.call("board_summary").integer("ready", 0, 900)).isEqualTo(900);
      assertThat(server.call("search_tasks", "limit", 1000).has("next_cursor")).isTrue();
    }
  }
}
