package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(300)
@Tag("slow")
class RaceIT {
  private static final int SERVERS = 8;
  private static final int ROUNDS = 10;

  @ParameterizedTest
  @EnumSource
  void eightServersGiveATaskOneWinnerAndAnAgentOneLease(StoreKind store, @TempDir Path folder)
      throws Exception {
    try (Fleet fleet = new Fleet(folder, store).withTasks(ROUNDS * (SERVERS + 1), i -> List.of())) {
      List<Server> servers = Fleet.atOnce(SERVERS, i -> fleet.serve());

      for (int round = 0; round < ROUNDS; round++) {
        int first = round * (SERVERS + 1);
        assertThat(race(servers, i -> first, i -> "rival-" + first + "-" + i))
            .containsOnly("OK", "ALREADY_CLAIMED")
            .containsOnlyOnce("OK");
        assertThat(race(servers, i -> first + 1 + i, i -> "twin-" + first))
            .containsOnly("OK", "LEASE_LIMIT")
            .containsOnlyOnce("OK");
      }
      for (Server server : servers) {
        assertThat(server.leave()).isZero();
      }
    }
  }

  private static List<String> race(
      List<Server> servers, UnaryOperator<Integer> task, Function<Integer, String> agent)
      throws Exception {
    CyclicBarrier start = new CyclicBarrier(SERVERS);
    return Fleet.atOnce(
        SERVERS,
        i -> {
          start.await();
          return Server.code(
              servers
                  .get(i)
                  .call("claim", "task_id", "t" + task.apply(i), "agent_id", agent.apply(i)));
        });
  }
}
