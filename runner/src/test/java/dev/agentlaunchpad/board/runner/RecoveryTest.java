package dev.agentlaunchpad.board.runner;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a slot's next holder makes of the record of a program. The soak kills real runners. */
class RecoveryTest extends OnAProject {
  private Process bystander;

  @BeforeEach
  void startBystander() throws IOException {
    bystander = new ProcessBuilder("sleep", "600").start();
  }

  @AfterEach
  void endBystander() {
    bystander.destroyForcibly();
  }

  @Test
  void aProgramThatIsLeftOverIsStopped() throws Exception {
    recover(folder, bystander, bystander.info().startInstant().orElseThrow());
    assertThat(bystander.waitFor()).isEqualTo(143);
  }

  @Test
  void anotherProcessWithTheSameIdIsSpared() throws Exception {
    recover(folder, bystander, Instant.EPOCH);
    assertThat(bystander.isAlive()).isTrue();
  }

  /** There a session that began outside has the number 0, like the kernel's own threads. */
  @Test
  void aProgramIsStoppedInsideAContainer() throws Exception {
    String container = "unshare --map-root-user --pid --kill-child --mount-proc ";
    // Not bound by skipNothing: no package can give a CI job the right to do this.
    assumeTrue(sh(container + "true 2>/dev/null || echo refused").isEmpty(), "needs namespaces");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    String command =
        Stream.of(java, "-cp", classes, InContainer.class.getName(), folder.toString())
            .map(Wire::shellWord)
            .collect(joining(" "));

    assertThat(sh(container + command)).endsWith("stopped");
  }

  static final class InContainer {
    public static void main(String[] arguments) throws Exception {
      Process program = new ProcessBuilder("sleep", "600").start();
      recover(Path.of(arguments[0]), program, program.info().startInstant().orElseThrow());
      System.out.print(program.waitFor(10, TimeUnit.SECONDS) ? "stopped" : "still running");
    }
  }

  private static void recover(Path folder, Process program, Instant start) throws Exception {
    Files.writeString(
        folder.resolve("program"), program.pid() + " TASKBOARD_PROGRAM_1 " + start.toEpochMilli());
    try (Slot slot = Slot.tryTake(folder)) {
      slot.stopLeftovers();
    }
    assertThat(folder.resolve("program")).doesNotExist();
  }
}
