package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.TaskSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrintingTest {
  @Test
  void noValuePrintsAsAnAddress(@TempDir Path folder) {
    Boards.Builder builder = Boards.builder().stateFile(folder.resolve("board.json"));
    List<Object> values = new ArrayList<>();
    try (Board board = builder.createIfMissing(true).open()) {
      values.add(board.planner().addTasks(List.of(TaskSpec.builder("Parse").build())));
      values.add(board.worker("a").claimNext());
      values.add(board.queries().summary());
      values.add(board.queries().agents(PageRequest.first()));
      values.add(board.worker("a").complete("T1", Completion.of("Done")));
      values.add(board.status("T1").submission());
      values.add(board.planner().redo("T1", "Wrong"));
      values.add(board.queries().brief("T2"));
      values.add(board.queries().history("T1", PageRequest.first()));
      values.add(board.queries().transitions());
    }
    values.add(builder.inspect());
    values.addAll(
        List.of(
            ClaimOptions.builder().only(task -> true).build(),
            Completion.of("Done"),
            PageRequest.first(),
            EventFilter.builder().build(),
            TaskEdit.builder().clear(List.of("kind")).build()));

    assertThat(values)
        .map(Object::toString)
        .noneMatch(text -> text.matches("(?s).*\\w@\\p{XDigit}+.*"));
    assertThat(TaskFilter.builder().kind("bug").build()).hasToString("TaskFilter[kind=bug]");
  }
}
