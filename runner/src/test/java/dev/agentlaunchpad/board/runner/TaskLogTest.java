package dev.agentlaunchpad.board.runner;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cursor carries a reader through a log that grows and is replaced. */
class TaskLogTest {
  @TempDir Path folder;
  private TaskLog.Part part = new TaskLog.Part(List.of(), "", false);

  @Test
  void aLineIsGivenOnceItIsWhole() throws IOException {
    assertThat(next().lines()).isEmpty();
    append("one\n\ntw");
    assertThat(next().lines()).containsExactly("one", "");
    assertThat(next().lines()).isEmpty();
    append("o\n");
    assertThat(next().lines()).containsExactly("two");
  }

  @Test
  void aPartIsBounded() throws IOException {
    append("x".repeat(100_000) + "\nlast\n");
    assertThat(next().lines()).containsExactly("x".repeat(65_536));
    assertThat(part.hasMore()).isTrue();
    assertThat(next().lines()).containsExactly("x".repeat(34_464), "last");
    assertThat(part.hasMore()).isFalse();
  }

  @Test
  void aCursorFollowsAFullFileIntoTheNext() throws IOException {
    append("one\n");
    next();
    append("two\n");
    Files.move(folder.resolve("log"), folder.resolve("log.1"));
    append("three\n");
    assertThat(next().lines()).containsExactly("two");
    assertThat(next().lines()).containsExactly("three");
  }

  @Test
  void aCursorWhosePlaceIsGoneSaysSo() throws IOException {
    append("one\n");
    next();
    Files.writeString(folder.resolve("log"), "other\n");
    assertThat(next().lines()).hasSize(2).endsWith("other").first().asString().contains("dropped");
  }

  @Test
  void aMadeUpCursorIsRefused() {
    assertThatThrownBy(() -> new TaskLog(folder.resolve("log")).read("../x"))
        .isInstanceOf(BoardException.class);
  }

  private void append(String text) throws IOException {
    Files.writeString(folder.resolve("log"), text, CREATE, APPEND);
  }

  private TaskLog.Part next() throws IOException {
    part = new TaskLog(folder.resolve("log")).read(part.cursor());
    return part;
  }
}
