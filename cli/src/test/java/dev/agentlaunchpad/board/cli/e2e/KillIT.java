package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
@Tag("slow")
class KillIT {
  private static final int KILLS = 5;
  private static final int IN_FLIGHT = 150;

  @ParameterizedTest
  @EnumSource
  void killInTheMiddleOfWritingLosesNothingAcknowledged(StoreKind store, @TempDir Path folder)
      throws Exception {
    Random random = new Random(7);
    List<String> acknowledged = new ArrayList<>();
    try (Fleet fleet = new Fleet(folder, store).withTasks(KILLS * IN_FLIGHT, i -> List.of())) {
      for (int round = 0; round < KILLS; round++) {
        Server server = fleet.serve();
        int killAfter = 5 + random.nextInt(40);
        int lead = 1 + random.nextInt(8);
        // Later calls are always on their way, so the kill finds the server at work.
        for (int i = 0; i < killAfter + lead; i++) {
          String id = "t" + (round * IN_FLIGHT + i);
          server.send("claim", "task_id", id, "agent_id", "for " + id);
          server.send(
              "submit", "task_id", id, "agent_id", "for " + id, "commit_hash", Fleet.COMMIT);
          if (i >= lead) {
            acknowledged.add(receiveSubmission(server));
          }
        }
        server.kill();
        assertThatThrownBy(() -> receiveRest(server, acknowledged)).isInstanceOf(IOException.class);
      }

      Server survivor = fleet.serve();
      for (String id : acknowledged) {
        assertThat(survivor.call("status", "task_id", id).string("submitted_by"))
            .isEqualTo("for " + id);
      }
      assertThat(acknowledged).hasSizeGreaterThanOrEqualTo(KILLS * 5);
    }
  }

  private static String receiveSubmission(Server server) throws IOException {
    assertThat(Server.code(server.receive())).isEqualTo("OK");
    return server.receive().string("task_id");
  }

  private static void receiveRest(Server server, List<String> acknowledged) throws IOException {
    for (int i = 0; i < IN_FLIGHT; i++) {
      acknowledged.add(receiveSubmission(server));
    }
  }
}
