package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@Tag("slow")
class LeasesFollowTheProcessIT {
  @TempDir Path folder;

  @Test
  void keepAliveHoldsASilentAgentsTaskUntilItsServerDies() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of())) {
      Server rival = fleet.serve("--tools", "worker");
      Server keeper = fleet.serve("--keep-alive", "--lease-seconds", "3");
      keeper.call("claim", "task_id", "t0", "agent_id", "silent");

      assertThat(rival.call("claim_next", "agent_id", "rival", "wait_seconds", 5).string("reason"))
          .isEqualTo("waiting");
      keeper.kill();
      assertThat(rival.call("claim_next", "agent_id", "rival", "wait_seconds", 50).has("task"))
          .isTrue();
    }
  }

  @Test
  void boundLeaseIsRefusedToAnotherProcessUntilAPlannerRecoversIt() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON).withTasks(1, i -> List.of())) {
      Server first = fleet.serve("--bind-leases");
      first.call("claim", "task_id", "t0", "agent_id", "me");
      first.kill();
      Server second = fleet.serve("--bind-leases");

      assertThat(
              Server.code(
                  second.call(
                      "submit", "task_id", "t0", "agent_id", "me", "commit_hash", Fleet.COMMIT)))
          .isEqualTo("NOT_CLAIMED");
      assertThat(Server.code(second.call("claim", "task_id", "t0", "agent_id", "me")))
          .isEqualTo("ALREADY_CLAIMED");
      fleet.run("recover", "t0", "--outcome", "retry");
      second.call("claim", "task_id", "t0", "agent_id", "me");
      assertThat(
              Server.code(
                  second.call(
                      "submit", "task_id", "t0", "agent_id", "me", "commit_hash", Fleet.COMMIT)))
          .isEqualTo("OK");
    }
  }

  @Test
  void waiterWhoseClientLeftClaimsNothing() throws Exception {
    try (Fleet fleet =
        new Fleet(folder, StoreKind.JSON).withTasks(2, i -> i == 0 ? List.of() : List.of("t0"))) {
      Server holder = fleet.serve();
      Server waiter = fleet.serve("--tools", "worker");
      holder.call("claim", "task_id", "t0", "agent_id", "holder");
      waiter.send("claim_next", "agent_id", "gone", "wait_seconds", 50);
      assertThat(waiter.call("status", "task_id", "t1").string("status")).isEqualTo("open");

      assertThat(waiter.leave()).isZero();
      holder.call("submit", "task_id", "t0", "agent_id", "holder", "commit_hash", Fleet.COMMIT);

      assertThat(holder.call("status", "task_id", "t1").string("status")).isEqualTo("open");
    }
  }
}
