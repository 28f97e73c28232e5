package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.TaskSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PreviewTest extends OnEveryStore {
  @Test
  void aPreviewChangesNothing() {
    Board board = boardOf(task("old"));
    long before = board.queries().lastSequence();
    List<TaskSpec> plan = List.of(TaskSpec.builder("New").dependsOn(List.of("old")).build());

    assertThat(ids(board.planner().previewTasks(plan).tasks())).containsExactly("T1");

    assertThat(board.queries().lastSequence()).isEqualTo(before);
    assertThat(board.planner().addTasks(plan).get(0).task().id()).isEqualTo("T1");
  }

  @Test
  void aPreviewIsRefusedAsTheTasksWouldBe() {
    Board board = boardOf(task("old"));

    assertRefused(ErrorCode.DEPENDENCY_CYCLE, () -> shape(board, task("a", "b"), task("b", "a")));
    assertRefused(ErrorCode.CONFLICT, () -> shape(board, task("old")));
  }

  @Test
  void theWidthIsTheTasksOverTheLongestChain() {
    PlanShape shape =
        shape(boardOf(task("old")), task("a", "old"), task("b"), task("c"), task("d", "b"));

    assertThat(shape.longestChain()).containsExactly("b", "d");
    assertThat(shape.width()).isEqualTo(2);
  }

  @Test
  void aHeadingOrdersItsSubtasksButTakesNoWork() {
    PlanShape shape =
        shape(
            boardOf(task("old")),
            task("one"),
            task("two", "one"),
            task("a").parent("one"),
            task("b").parent("two"));

    assertThat(shape.size()).isEqualTo(2);
    assertThat(shape.longestChain()).containsExactly("a", "b");
  }

  private static PlanShape shape(Board board, TaskSpec.Builder... tasks) {
    List<TaskSpec> plan = Stream.of(tasks).map(TaskSpec.Builder::build).toList();
    return board.planner().previewTasks(plan).shape();
  }
}
