package dev.agentlaunchpad.board.impl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever the bytes, a reader refuses them with a {@link BoardException} and changes nothing, or
 * gives a board that works and opens again. Without {@code JAZZER_FUZZ=1}, only the seeds and the
 * inputs that once failed are run.
 */
@Tag("slow")
class ReadersFuzzIT {
  @TempDir static Path folder;

  private static List<byte[]> stateFiles;
  private static List<byte[]> snapshots;

  @BeforeAll
  static void makeSeeds() throws IOException {
    stateFiles = Seeds.stateFiles(folder).toList();
    snapshots = Seeds.snapshots(folder).toList();
  }

  static List<byte[]> stateFiles() {
    return stateFiles;
  }

  static Stream<byte[]> tasksFiles() {
    return Seeds.tasksFiles();
  }

  static List<byte[]> snapshots() {
    return snapshots;
  }

  @MethodSource("stateFiles")
  @FuzzTest(maxDuration = "2m")
  void stateFile(byte[] input) throws IOException {
    Path file = Files.write(emptyFolder().resolve("state.json"), input);
    Boards.Builder builder = Seeds.builder(folder).stateFile(file);
    boolean usable = builder.inspect().isUsable();
    Board board;
    try {
      board = builder.open();
    } catch (BoardException refusal) {
      assertThat(refusal).hasMessageContaining("state.json");
      assertThat(file).hasBinaryContent(input);
      assertThat(usable).isFalse();
      return;
    }
    assertThat(usable).isTrue();
    assertWorksAndReopens(board, builder);
  }

  @MethodSource("tasksFiles")
  @FuzzTest(maxDuration = "2m")
  void tasksFile(byte[] input) throws IOException {
    Path file = Files.write(emptyFolder().resolve("tasks.json"), input);
    Boards.Builder builder = Seeds.builder(folder).tasksFile(file);
    Board board;
    try {
      board = builder.open();
    } catch (BoardException refusal) {
      assertThat(refusal).hasMessageContaining("tasks.json");
      assertThat(file.getParent().toFile().list()).containsExactly("tasks.json");
      return;
    }
    assertWorksAndReopens(board, builder);
    assertThat(file).hasBinaryContent(input);
  }

  @MethodSource("snapshots")
  @FuzzTest(maxDuration = "2m")
  void snapshot(byte[] input) throws IOException {
    Path file = emptyFolder().resolve("state.json");
    Boards.Builder builder = Seeds.builder(folder).stateFile(file);
    try (Board board = builder.open()) {
      board.planner().addTasks(List.of(TaskSpec.builder("Before").id("before").build()));
      byte[] before = Files.readAllBytes(file);
      try {
        board.admin().restore(new ByteArrayInputStream(input));
      } catch (BoardException refusal) {
        assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(ErrorCode.INVALID_INPUT);
        assertThat(file).hasBinaryContent(before);
        assertThat(board.queries().tasks()).extracting(Task::id).containsExactly("before");
        return;
      }
      assertThat(board.admin().diff(new ByteArrayInputStream(input))).isEmpty();
      assertWorksAndReopens(board, builder);
      try (Board copy = Seeds.builder(folder).inMemory().open();
          Board reopened = builder.open()) {
        copy.admin().restore(new ByteArrayInputStream(Seeds.snapshot(reopened)));
        assertThat(copy.admin().digest()).isEqualTo(reopened.admin().digest());
      }
    }
  }

  @FuzzTest(maxDuration = "2m")
  void editedStateFile(FuzzedDataProvider choices) throws IOException {
    stateFile(Edits.apply(choices.pickValue(stateFiles), choices));
  }

  @FuzzTest(maxDuration = "2m")
  void editedSnapshot(FuzzedDataProvider choices) throws IOException {
    snapshot(Edits.apply(choices.pickValue(snapshots), choices));
  }

  private static void assertWorksAndReopens(Board board, Boards.Builder builder) {
    byte[] snapshot;
    try (board) {
      Exercise.use(board);
      snapshot = Seeds.snapshot(board);
    }
    try (Board reopened = builder.open()) {
      assertThat(new String(Seeds.snapshot(reopened), UTF_8))
          .isEqualTo(new String(snapshot, UTF_8));
    }
  }

  private static Path emptyFolder() throws IOException {
    Path run = Files.createDirectories(folder.resolve("run"));
    try (Stream<Path> files = Files.list(run)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    return run;
  }
}
