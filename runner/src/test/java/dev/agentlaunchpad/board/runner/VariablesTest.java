package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What programs find in their environment. */
class VariablesTest extends OnAProject {
  private static final List<String> PROGRAMS = List.of("setup", "agent", "check", "reviewer");
  private static final String NOTE_SLOT =
      "echo $TASKBOARD_SLOT >$T/slot-$TASKBOARD_TASK_ID; " + pauseAt("$TASKBOARD_TASK_ID");

  @Test
  void aProjectsTestDoesNotOverwriteTheBoard() throws Exception {
    sh("echo board >$T/state");
    variables.put("STATE_FILE", folder.resolve("state").toString());
    String test = "echo test >${STATE_FILE:-$T/scratch}";
    add("a");
    assertAllLands(runner(test + "; " + WRITE).check(test));
    assertThat(read("state")).isEqualTo("board");
  }

  @Test
  void noProgramGetsTheBoardsPlainVariablesOrItsToken() throws Exception {
    List<String> names = List.of("STATE_FILE", "TASKS_FILE", "LEASE_SECONDS", "TASKBOARD_TOKEN");
    names.forEach(name -> variables.put(name, "123456"));
    assertAllLands(notingVariables());
    for (String program : PROGRAMS) {
      assertThat(read(program).lines().map(line -> line.split("=", 2)[0]))
          .as(program)
          .contains("HOME")
          .doesNotContainAnyElementsOf(names);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://ann:planted@localhost/board",
        "postgresql://localhost/board?user=ann&password=planted"
      })
  void noProgramGetsTheDatabasesPassword(String url) throws Exception {
    variables.put("TASKBOARD_STATE_FILE", url);
    assertAllLands(notingVariables().agentVariables(Map.of("TASKBOARD_STATE_FILE", url)));
    for (String program : PROGRAMS) {
      assertThat(read(program)).as(program).doesNotContain("planted");
    }
    assertThat(read("agent")).contains("localhost/board");
  }

  @Test
  void everyProgramGetsTheProjectAndItsSlot() throws Exception {
    assertAllLands(notingVariables().env("DATABASE", "test_{slot}_{slot}"));
    for (String program : PROGRAMS) {
      String slot = sh("sed -n s/^TASKBOARD_SLOT=//p $T/" + program);
      assertThat(slot).as(program).matches("\\d{1,3}");
      assertThat(read(program).lines())
          .as(program)
          .contains("TASKBOARD_PROJECT=" + project, "DATABASE=test_" + slot + "_" + slot);
    }
  }

  @Test
  void aCheckAndTheJobsBesideItHaveDifferentSlots() throws Exception {
    add("a", "b", "c");
    resume("a");
    start(
        runner(WRITE + "; " + NOTE_SLOT)
            .jobs(2)
            .check("test ! -e a || { TASKBOARD_TASK_ID=check; " + NOTE_SLOT + "; }"));
    for (String point : List.of("b", "c", "check")) {
      awaitPoint(point);
    }
    assertThat(List.of(read("slot-b"), read("slot-c"), read("slot-check"))).doesNotHaveDuplicates();
  }

  @Test
  void runnersOfTwoProjectsGiveOutDifferentSlots() throws Exception {
    sh("git clone -q . $T/other");
    Path other = folder.resolve("other");
    try (Board second = Boards.builder().inMemory().projectFolder(other).open()) {
      add("a");
      second.planner().addTasks(List.of(TaskSpec.builder("Do b").id("b").build()));
      start(runner(NOTE_SLOT));
      Running running =
          start(
              Runner.builder(second, other)
                  .environment(variables)
                  .noCheck()
                  .command(List.of("sh", "-c", NOTE_SLOT)));
      awaitPoint("a");
      awaitPoint("b");
      running.stop();
    }
    assertThat(read("slot-a")).isNotEqualTo(read("slot-b"));
  }

  private Runner.Builder notingVariables() {
    add("a", spec -> spec.review(true));
    return runner("env >$T/agent; " + WRITE)
        .setup("env >$T/setup")
        .check("env >$T/check")
        .reviewerCommand("env >$T/reviewer; " + APPROVE);
  }
}
