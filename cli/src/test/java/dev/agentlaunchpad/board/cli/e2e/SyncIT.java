package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A killed process leaves the kernel's cache intact, so only its system calls show a missing sync.
 */
@Timeout(180)
class SyncIT {
  private static final int TASKS = 10;

  @ParameterizedTest
  @EnumSource(names = {"JSON", "SQLITE"})
  void eachChangeIsSyncedOnceBeforeItsReplyAndNothingElseIs(StoreKind store, @TempDir Path folder)
      throws Exception {
    assumeTrue(
        Boolean.getBoolean("taskboard.skipNothing") || hasStrace(), "strace is not installed");
    Path trace = folder.resolve("trace");
    try (Fleet fleet = new Fleet(folder, store).withTasks(TASKS, i -> List.of())) {
      // With no cache, the launcher starts no training run that would be traced too.
      fleet.variables.remove("XDG_CACHE_HOME");
      Server server =
          new Server(
              fleet.spawn(
                  List.of(
                      "strace",
                      "-f",
                      "-e",
                      "trace=fsync,fdatasync,write",
                      "-o",
                      trace.toString(),
                      Fleet.LAUNCHER,
                      "serve")));
      for (int i = 0; i < TASKS; i++) {
        server.call("claim", "task_id", "t" + i, "agent_id", "me");
        server.call("claim", "task_id", "t" + i, "agent_id", "refused");
        server.call("submit", "task_id", "t" + i, "agent_id", "me", "commit_hash", Fleet.COMMIT);
        server.call("status", "task_id", "t" + i);
      }
      assertThat(server.leave()).isZero();
    }

    // S is a sync and R a reply. The first reply is the handshake's.
    String calls =
        Files.readAllLines(trace).stream()
            .map(call -> call.contains("sync(") ? "S" : call.contains(" write(1, \"{") ? "R" : "")
            .collect(Collectors.joining());
    assertThat(calls).matches("S+R(SRRSRR){" + TASKS + "}S*");
  }

  private static boolean hasStrace() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "strace")));
  }
}
