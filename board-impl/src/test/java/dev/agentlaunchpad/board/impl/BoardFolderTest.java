package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoardFolderTest {
  @TempDir Path project;

  @Test
  void aBoardMadeInAProjectIsFoundFromAFolderBelowIt() throws IOException {
    try (Board board = BoardFolder.create(project).builder().createIfMissing(true).open()) {
      board.planner().addTasks(List.of(TaskSpec.builder("Write the parser").build()));
    }
    Path below = Files.createDirectories(project.resolve("src/main"));

    try (Board board = BoardFolder.find(below).orElseThrow().builder().open()) {
      assertThat(board.listTasks()).extracting(Task::title).containsExactly("Write the parser");
    }
  }

  @Test
  void theBuilderTakesInTheFoldersTasksFile() throws IOException {
    BoardFolder folder = BoardFolder.create(project);
    Files.writeString(
        project.resolve(".taskboard/tasks.json"), "[{\"id\": \"a\", \"title\": \"A\"}]");

    try (Board board = folder.builder().open()) {
      board.claim("a", "agent-1");
    }

    assertThat(folder.stateFile()).exists();
    assertThat(BoardFolder.stateFor(folder.tasksFile().orElseThrow()))
        .isEqualTo(folder.stateFile());
  }
}
