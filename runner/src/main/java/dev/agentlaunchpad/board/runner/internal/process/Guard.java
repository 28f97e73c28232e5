package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A shell that ends a slot's program if this process is killed. It reads a line for each start and
 * an empty one for each end, from a pipe that the kernel closes however we die.
 */
final class Guard implements AutoCloseable {
  private static final String SCRIPT =
      """
      proc=$1
      set --
      while read -r line; do set -- $line; done
      [ $# -gt 1 ] || exit
      group=$1 mark=$2
      signal() {
        kill -s "$1" -- "-$group" $(grep -lsF "$mark=" "$proc"/[0-9]*/environ | cut -d/ -f3)
      }
      signal TERM
      sleep 1
      signal KILL
      """;

  private @Nullable Process shell;

  /** Takes a {@linkplain ProcessFamily#describe family}, or an empty string for none. */
  void watch(String family) throws IOException {
    if (!Launch.HAS_SHELL) {
      return;
    }
    if (shell == null || !shell.isAlive()) {
      shell =
          new Launch(List.of(ProcessFamily.PROC), Path.of("/"), Map.of("PATH", "/usr/bin:/bin"))
              .through(SCRIPT, "taskboard-guard")
              .builder()
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    }
    shell.getOutputStream().write((family + "\n").getBytes(UTF_8));
    shell.getOutputStream().flush();
  }

  @Override
  public void close() throws IOException {
    if (shell != null) {
      shell.getOutputStream().close();
    }
  }
}
