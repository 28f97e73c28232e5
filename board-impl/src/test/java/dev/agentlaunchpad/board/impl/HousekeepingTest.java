package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class HousekeepingTest extends OnEveryStore {
  @Test
  void deletedTaskLeavesItsEventsButNotItsComments() {
    Board board = boardOf(task("a"), task("b", "a"), task("held"));
    board.claim("held", "me");
    board.worker("me").comment("b", "Of the old b");

    assertRefused(ErrorCode.HAS_DEPENDENTS, () -> board.admin().deleteTask("a"), "\"b\"");
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.admin().deleteTask("held"));
    board.admin().deleteTask("b");
    board.admin().deleteTask("a");

    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> boardOf().status("b"));
    assertThat(history(board, "b"))
        .containsExactly(EventType.ADDED, EventType.COMMENTED, EventType.DELETED);
    assertThat(boardOf(task("b")).queries().brief("b").comments()).isEmpty();
  }

  @Test
  void resetReturnsToTheFreshTasksOfTheFile() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(
                    tasksFile(
                        "[{'id':'a','title':'A'},{'id':'b','title':'B','depends_on':['a']}]")));
    assertThat(board.admin().hasWork()).isFalse();
    Board withoutFile = boardOf(task("extra"));

    for (Board resetting : List.of(board, withoutFile)) {
      finish(board, "a", "me");
      assertThat(board.admin().hasWork()).isTrue();
      resetting.admin().reset();
      assertThat(ids(board.queries().tasks())).containsExactly("a", "b");
      assertThat(ids(withoutFile.listTasks())).containsExactly("a");
      assertThat(board.admin().hasWork()).isFalse();
    }
  }

  @Test
  void dedupeKeyFindsItsTaskAfterAnEdit() {
    Board board = boardOf(task("a").dedupeKey("key"));
    board.planner().updateTask("a", spec -> spec.title("Edited"));

    assertThat(board.queries().withDedupeKey("key").orElseThrow().title()).isEqualTo("Edited");
    assertThat(board.queries().withDedupeKey("ke")).isEmpty();
  }

  @Test
  void callsInsideASideTableChangeShareItsTransaction() {
    Board board = boardOf(task("a"));
    Runnable commentAndUnblock =
        () ->
            board
                .sideTable("receipts")
                .update(
                    "answer",
                    before -> {
                      board.worker("me").comment("a", "An answer");
                      board.planner().unblock("a", null);
                      return Optional.of("taken");
                    });

    assertRefused(ErrorCode.ILLEGAL_TRANSITION, commentAndUnblock);
    board.worker("me").block("a", "A question");
    commentAndUnblock.run();

    assertThat(history(boardOf(), "a"))
        .containsExactly(
            EventType.ADDED, EventType.BLOCKED, EventType.COMMENTED, EventType.UNBLOCKED);
    assertThat(board.sideTable("receipts").get("answer")).contains("taken");
  }

  @Test
  void tokensAndSideTablesOutliveAReset() {
    Board board = boardOf();
    String replaced = board.tokens().add("me", "core");
    String secret = board.tokens().add("me", "worker");
    board.sideTable("tokens").update("hook", before -> Optional.of("value"));
    board.admin().reset();

    Board other = boardOf();
    assertThat(other.tokens().authenticate(replaced)).isEmpty();
    assertThat(other.tokens().authenticate(secret).orElseThrow().tools()).isEqualTo("worker");
    assertThat(other.sideTable("tokens").entries()).isEqualTo(Map.of("hook", "value"));
    assertThat(other.tokens().revoke("me")).isTrue();
    assertThat(board.tokens().list()).isEmpty();
  }
}
