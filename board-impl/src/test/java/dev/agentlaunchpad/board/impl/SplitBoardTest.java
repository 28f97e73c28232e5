package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What people and git do to a board's files: it carries on whole, or refuses. */
@Timeout(120)
@ParameterizedClass
@EnumSource(names = {"JSON", "SQLITE"})
class SplitBoardTest extends BoardFixture {
  @Parameter TestStore store;

  @Override
  protected TestStore store() {
    return store;
  }

  private List<Path> stateFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().startsWith("state.")).toList();
    }
  }

  private void removeSideFiles(String pattern) throws IOException {
    for (Path file : stateFiles()) {
      if (file.toString().matches(".*(" + pattern + ")")) {
        Files.delete(file);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lock|-wal|-shm", "-wal", "-shm"})
  void claimOutlivesTheRemovalOfSideFiles(String pattern) throws IOException {
    Board running = boardOf(task("a"));
    running.claim("a", "first");

    removeSideFiles(pattern);

    Board newcomer = boardOf();
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> newcomer.claim("a", "second"));
    running.submit("a", "first", COMMIT);
    assertThat(newcomer.status("a").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void runningBoardRefusesAFreshOneInItsPlace() throws IOException {
    Path tasks = tasksFile("[{'id':'a','title':'A'}]");
    Board running = open(builder().tasksFile(tasks));
    running.claim("a", "first");

    removeSideFiles("");
    open(builder().tasksFile(tasks)).claim("a", "second");

    assertNeedsRestart(() -> running.status("a"), "removed");
    assertNeedsRestart(() -> running.submit("a", "first", COMMIT), "removed");
  }

  @Test
  void lookingCreatesNoState() throws IOException {
    Path tasks = tasksFile("[{'id':'a','title':'A'}]");

    Board looking = open(builder().tasksFile(tasks).deferTasksFile());

    assertThat(ids(looking.listTasks())).containsExactly("a");
    assertThat(stateFiles()).isEmpty();
  }
}
