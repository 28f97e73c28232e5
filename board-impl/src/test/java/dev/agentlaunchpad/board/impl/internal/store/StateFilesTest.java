package dev.agentlaunchpad.board.impl.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StateFilesTest {
  @TempDir Path folder;
  private int attempts;

  @Test
  void aPassingRefusalIsWaitedOutWhereFilesAreNotPosix() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", true))) {
      assertThat(StateFiles.retryingOnWindows(zip.getPath("board.json"), this::refuseTwice))
          .isEqualTo(3);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRefusalIsFinalWhereFilesArePosix() {
    assertThatIOException()
        .isThrownBy(() -> StateFiles.retryingOnWindows(folder, this::refuseTwice));
  }

  private int refuseTwice() throws IOException {
    if (++attempts < 3) {
      throw new IOException("Sharing violation");
    }
    return attempts;
  }
}
