package dev.agentlaunchpad.board.impl.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.TasksFileReport;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportTest extends ImportingBoard {
  private static final String PLAN =
      """
      [{'id':'loaf','title':'Loaf','criteria':['It rises'],'paths':['oven/**'],'lease_seconds':1.5},
       {'id':'mix','title':'Mix','parent':'loaf','priority':1},
       {'id':'salt','title':'Salt','parent':'loaf'},
       {'id':'bake','title':'Bake','parent':'loaf','depends_on':['mix','salt'],'review':true}]
      """;

  private final List<String> notes = new ArrayList<>();

  @Test
  void theFileReadsBackAsTheSamePlan() throws IOException {
    importJson(PLAN);
    assertThat(export(false))
        .containsExactly(spec("loaf"), spec("mix"), spec("salt"), spec("bake"));
    assertThat(notes).isEmpty();
  }

  @Test
  void finishedWorkIsSaidToBeOpenInTheFile() throws IOException {
    importJson(PLAN);
    finish("mix");
    assertThat(export(false)).hasSize(4);
    assertThat(notes).singleElement().asString().contains("submitted tasks are open in it: mix");
  }

  @Test
  void unfinishedLeavesOutFinishedTasksWithTheLinksToThem() throws IOException {
    importJson(PLAN);
    finish("mix");
    assertThat(export(true))
        .extracting(task -> task.id() + task.dependsOn())
        .containsExactly("loaf[]", "salt[]", "bake[salt]");
  }

  @Test
  void aCycleFromATasksFileIsOpened() throws IOException {
    close();
    Path file =
        json(
            "[{'id':'a','title':'A','depends_on':['b']},{'id':'b','title':'B','depends_on':['a']}]");
    board = Boards.builder().tasksFile(file).inMemory().warnings(expected -> {}).open();
    assertThat(export(false)).flatExtracting(TaskSpec::dependsOn).hasSize(1);
    assertThat(notes).singleElement().asString().contains("close a cycle");
  }

  private List<TaskSpec> export(boolean unfinishedOnly) throws IOException {
    Path file = folder.resolve("exported.json");
    try (OutputStream out = Files.newOutputStream(file)) {
      notes.addAll(board.admin().export(out, unfinishedOnly));
    }
    TasksFileReport report = Boards.checkTasksFile(file);
    assertThat(report.warnings()).isEmpty();
    return report.tasks();
  }
}
