package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.ProgressBar;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProgressBarTest {
  @Test
  void barFitsATerminalIsErasedAtTheEndAndStaysOutOfAPipe() throws InterruptedException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    try (ProgressBar piped =
            new ProgressBar(new Output(pipe, false, Output.UNLIMITED), "Restoring");
        ProgressBar shown = new ProgressBar(new Output(screen, false, 28), "Restoring")) {
      piped.accept(0.5);
      shown.accept(0.5);
      while (screen.size() == 0) {
        Thread.sleep(20);
      }
    }

    assertThat(screen.toString(UTF_8))
        .startsWith("\rRestoring [#####     ]  50%")
        .endsWith("\r" + " ".repeat(27) + "\r");
    assertThat(pipe.toByteArray()).isEmpty();
  }
}
