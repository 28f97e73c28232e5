package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Boards on one store with one clock, closed after each test. */
public abstract class BoardFixture {
  protected static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  protected static final Duration LEASE = Duration.ofSeconds(60);

  protected final TestClock clock = new TestClock();
  protected final List<String> warnings = new CopyOnWriteArrayList<>();
  @TempDir protected Path folder;

  private final List<Board> opened = new ArrayList<>();
  private UnaryOperator<Boards.Builder> place;

  protected abstract TestStore store();

  /** A builder for one more board on this test's store. */
  protected Boards.Builder builder() {
    if (place == null) {
      place = store().create(folder);
    }
    return place
        .apply(Boards.builder())
        .projectFolder(folder)
        .clock(clock)
        .leaseDuration(LEASE)
        .warnings(warnings::add)
        .createIfMissing(true);
  }

  protected Board open(Boards.Builder builder) {
    Board board = builder.open();
    opened.add(board);
    return board;
  }

  /** A board on this test's store, with these tasks added. */
  protected Board boardOf(TaskSpec.Builder... tasks) {
    Board board = open(builder());
    if (tasks.length > 0) {
      board.planner().addTasks(Stream.of(tasks).map(TaskSpec.Builder::build).toList());
    }
    return board;
  }

  protected static TaskSpec.Builder task(String id, String... dependencies) {
    return TaskSpec.builder("Do " + id).id(id).dependsOn(List.of(dependencies));
  }

  /** Writes the tasks file, with single quotes standing for double ones. */
  protected Path tasksFile(String json) throws IOException {
    return Files.writeString(folder.resolve("tasks.json"), json.replace('\'', '"'));
  }

  protected static Task finish(Board board, String taskId, String agentId) {
    board.claim(taskId, agentId);
    return board.submit(taskId, agentId, COMMIT);
  }

  protected static List<String> ids(List<Task> tasks) {
    return tasks.stream().map(Task::id).toList();
  }

  protected static List<EventType> history(Board board, String taskId) {
    return board
        .queries()
        .events(EventFilter.builder().taskId(taskId).build(), PageRequest.first(1000))
        .items()
        .stream()
        .map(Event::type)
        .toList();
  }

  protected static void assertRefused(ErrorCode code, Runnable call, String... mentions) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            BoardException.class,
            refusal -> {
              assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
              Stream.of(mentions)
                  .forEach(mention -> assertThat(refusal).hasMessageContaining(mention));
            });
  }

  protected static void assertNeedsRestart(Runnable call, String... mentions) {
    assertStorageError(/* isRetryable= */ false, call, mentions);
  }

  protected static void assertRetryable(Runnable call, String... mentions) {
    assertStorageError(/* isRetryable= */ true, call, mentions);
  }

  private static void assertStorageError(boolean isRetryable, Runnable call, String... mentions) {
    assertThatThrownBy(call::run)
        .hasMessageContainingAll(mentions)
        .isInstanceOfSatisfying(
            BoardException.class,
            failure ->
                assertThat(failure)
                    .returns(ErrorCode.STORAGE_ERROR, BoardException::code)
                    .returns(isRetryable, BoardException::isRetryable));
  }

  @AfterEach
  protected void closeBoards() {
    opened.forEach(Board::close);
  }
}
