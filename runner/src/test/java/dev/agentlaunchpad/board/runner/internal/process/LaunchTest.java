package dev.agentlaunchpad.board.runner.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class LaunchTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @TempDir Path folder;

  @Test
  void aProgramRunsWithItsStreamsInFiles() throws IOException {
    Path in = Files.writeString(folder.resolve("in"), "asked");

    assertThat(run("cat; echo no >&2; exit 3", in, AMPLE)).isEqualTo(3);

    assertThat(folder.resolve("out")).hasContent("asked");
    assertThat(folder.resolve("err")).hasContent("no");
  }

  @Test
  void aProgramWithoutInputDoesNotWaitForAny() throws IOException {
    assertThat(run("cat", null, AMPLE)).isZero();
  }

  @Test
  void aProgramIsStoppedAtItsLimit() throws IOException {
    assertThat(run("exec sleep 600", null, Duration.ofMillis(100))).isEqualTo(143);
  }

  private int run(String script, Path in, Duration limit) throws IOException {
    return new Launch(Launch.shell(script), folder, System.getenv())
        .run(in, folder.resolve("out"), folder.resolve("err"), limit);
  }
}
