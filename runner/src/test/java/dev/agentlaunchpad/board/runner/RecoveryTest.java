package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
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
    recoverRecordWith(bystander.info().startInstant().orElseThrow());
    assertThat(bystander.waitFor()).isEqualTo(143);
  }

  @Test
  void anotherProcessWithTheSameIdIsSpared() throws Exception {
    recoverRecordWith(Instant.EPOCH);
    assertThat(bystander.isAlive()).isTrue();
  }

  private void recoverRecordWith(Instant start) throws Exception {
    Files.writeString(
        folder.resolve("program"),
        bystander.pid() + " TASKBOARD_PROGRAM_1 " + start.toEpochMilli());
    try (Slot slot = Slot.tryTake(folder)) {
      slot.stopLeftovers();
    }
    assertThat(folder.resolve("program")).doesNotExist();
  }
}
