package dev.agentlaunchpad.board.runner.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(50)
@Tag("slow")
class AbandonedGitTest {
  /** Kills its holder, and ends a while after the next one has begun to recover. */
  private static final String SLOW_GIT =
      "cd \"$1\"; kill -9 $2; until [ -e recovering ]; do sleep 0.1; done; sleep 1; touch finished";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"/proc", "/no-proc"})
  void theNextHolderOfASlotWaitsForTheGitOfAKilledOne(String proc) throws Exception {
    assertThat(start(KilledHolder.class, proc).waitFor()).isEqualTo(137);

    assertThat(start(NextHolder.class, proc).waitFor()).isZero();

    assertThat(folder.resolve("finished")).exists();
  }

  private Process start(Class<?> holder, String proc) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Dtaskboard.proc=" + proc,
            "-cp",
            System.getProperty("java.class.path"),
            holder.getName(),
            folder.toString())
        .start();
  }

  static final class KilledHolder {
    public static void main(String[] arguments) throws Exception {
      Slot slot = Slot.tryTake(Path.of(arguments[0]));
      String pid = Long.toString(ProcessHandle.current().pid());
      Path out = slot.folder().resolve("out");
      slot.shell(System.getenv())
          .run(
              Map.of(slot.gitMark(), "1"),
              List.of("sh", "-c", SLOW_GIT, "git", arguments[0], pid),
              null,
              out,
              out,
              Duration.ofMinutes(1));
    }
  }

  static final class NextHolder {
    public static void main(String[] arguments) throws Exception {
      try (Slot slot = Slot.tryTake(Path.of(arguments[0]))) {
        // Its own shell has the same mark, and must not be waited for.
        slot.shell(System.getenv());
        Files.createFile(slot.folder().resolve("recovering"));
        slot.stopLeftovers();
      }
    }
  }
}
