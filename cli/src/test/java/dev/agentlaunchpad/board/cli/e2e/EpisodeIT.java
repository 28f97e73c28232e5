package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What a harness does: a known start, an agent at work over MCP, a check, and back to the start.
 */
@Timeout(300)
@Tag("slow")
class EpisodeIT {
  @ParameterizedTest
  @EnumSource
  void theSameWorkInAnotherOrderReachesTheTargetAfterARestore(StoreKind store, @TempDir Path folder)
      throws Exception {
    try (Fleet fleet = new Fleet(folder, store)) {
      fleet.run("populate", "sprint_demo");
      Path start = Files.writeString(folder.resolve("start.json"), fleet.run("snapshot"));
      Server server = fleet.serve();
      finish(server, "login-case");
      finish(server, "mail-template");
      String target = fleet.run("snapshot", "--digest").strip();

      fleet.run("restore", start.toString(), "--yes");
      assertThat(start).hasContent(fleet.run("snapshot"));
      finish(server, "mail-template");
      assertThat(fleet.run("snapshot", "--digest").strip()).isNotEqualTo(target);
      finish(server, "login-case");
      assertThat(fleet.run("snapshot", "--digest").strip()).isEqualTo(target);
    }
  }

  private static void finish(Server server, String id) throws IOException {
    server.call("claim", "task_id", id, "agent_id", "agent-1");
    assertThat(
            Server.code(
                server.call(
                    "submit", "task_id", id, "agent_id", "agent-1", "commit_hash", Fleet.COMMIT)))
        .isEqualTo("OK");
  }
}
