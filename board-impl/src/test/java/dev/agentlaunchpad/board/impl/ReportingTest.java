package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskFilter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Summaries and searches, which read indexes and counters in place of the whole board. */
class ReportingTest extends OnEveryStore {
  private static final TaskFilter ANY = TaskFilter.builder().build();

  @Test
  void thirdSetbackInARowNeedsAPersonUntilOneStepsIn() {
    Board board = boardOf(task("a").review(true));
    board.claim("a", "me");
    board.worker("me").fail("a", "red");
    finish(board, "a", "me");
    board.planner("ann").reject("a", "no");
    board.claim("a", "me");
    assertThat(board.queries().summary().needsAttention()).isEmpty();

    clock.advance(LEASE);
    assertThat(ids(board.queries().summary().needsAttention())).containsExactly("a");

    board.planner().updateTask("a", spec -> spec.description("Clearer"));
    assertThat(board.queries().summary().needsAttention()).isEmpty();
  }

  @Test
  void taskBehindACancelledOneNeedsAPersonButNotOneBehindABlockedOne() {
    Board board = boardOf(task("gone"), task("held"), task("a", "gone"), task("b", "held"));
    board.planner().cancel("gone", null);
    board.worker("me").block("held", "Which?");

    assertThat(ids(board.queries().summary().needsAttention())).containsExactly("a", "held");
  }

  @Test
  void unfinishedTasksComeInTheOrderOfTheColumns() {
    Board board =
        boardOf(
            task("a", "f"),
            task("b", "z"),
            task("c").priority(5),
            task("d").priority(1),
            task("f"),
            task("y"),
            task("z"),
            task("e").review(true),
            task("done"));
    finish(board, "done", "me");
    finish(board, "e", "me");
    board.worker("me").block("f", "Why?");
    board.claim("z", "first");
    clock.advance(Duration.ofSeconds(1));
    board.claim("y", "second");

    assertThat(ids(board.queries().summary().unfinished()))
        .containsExactly("d", "c", "b", "a", "f", "z", "y", "e");
  }

  @Test
  void readyTaskSaysWhoseFilesItWaitsFor() {
    Board board =
        boardOf(task("a").paths(List.of("src")), task("b").paths(List.of("src/x")), task("c"));
    board.claim("a", "me");

    assertThat(board.queries().summary().pathWaits()).isEqualTo(Map.of("b", "a"));
  }

  @Test
  void finishedTasksArePagedFromTheLatest() {
    Board board = boardOf(task("b"), task("c c"), task("a"), task("open"));
    for (String id : List.of("b", "c c")) {
      finish(board, id, "me");
      clock.advance(Duration.ofSeconds(1));
    }
    board.planner().cancel("a", null);

    Page<Task> first = board.queries().finished(ANY, PageRequest.first(2));
    Page<Task> second = board.queries().finished(ANY, PageRequest.first(2).at(first.nextCursor()));

    assertThat(ids(first.items())).containsExactly("a", "c c");
    assertThat(ids(second.items())).containsExactly("b");
    assertThat(second.nextCursor()).isNull();
  }

  @Test
  void countersFollowTheTasksFile() throws IOException {
    Board board =
        open(builder().tasksFile(tasksFile("[{'id':'a','title':'A','reward_shares':5}]")));
    finish(board, "a", "me");

    tasksFile("[{'id':'a','title':'A','reward_shares':70}]");
    assertThat(board.queries().summary().earnedShares()).isEqualTo(70);

    tasksFile("[]");
    assertThat(board.queries().summary().earnings()).isEmpty();
  }

  @Test
  void editThatSetsAndClearsOneFieldIsRefused() {
    TaskEdit.Builder edit = TaskEdit.builder().set(Map.of("labels", "x")).clear(List.of("labels"));

    assertRefused(ErrorCode.INVALID_INPUT, edit::build, "labels", "also in clear");
  }

  @Test
  void dependentsAreFoundWhetherFinishedOrNot() {
    Board board = boardOf(task("a"), task("b", "a"), task("c", "a"), task("d"));
    finish(board, "a", "me");
    finish(board, "b", "me");

    assertThat(ids(board.queries().outlines(TaskFilter.builder().dependsOn("a").build())))
        .containsExactly("b", "c");
  }

  @Test
  void clearingAFixedFieldIsRefusedOnlyIfItIsSet() {
    Board board = boardOf(task("a"), task("b").replyTo("a"));
    TaskEdit edit = TaskEdit.builder().clear(List.of("reply_to")).build();

    assertThat(ids(board.planner().updateTasks(List.of("a"), edit))).containsExactly("a");
    assertRefused(
        ErrorCode.INVALID_INPUT,
        () -> board.planner().updateTasks(List.of("b"), edit),
        "reply_to cannot change");
  }
}
