package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdminCommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openBoard() throws IOException {
    shell = Shell.withTasks(folder, Shell.TASKS);
    shell.variables.put("TASKBOARD_AGENT", "agent-1");
  }

  @Test
  void aSnapshotIsComparedAndRestored() throws IOException {
    String digest = shell.ok("snapshot --digest");
    Files.writeString(folder.resolve("before.json"), shell.ok("snapshot"));
    assertThat(shell.ok("snapshot --diff before.json")).isEmpty();

    shell.ok("claim parser");
    Shell.Result diff = shell.run("snapshot --diff before.json");
    assertThat(diff.status()).isEqualTo(1);
    assertThat(diff.out()).contains("parser");

    assertThat(shell.ok("restore before.json --yes")).isEqualTo("Restored 3 tasks.\n");
    assertThat(shell.ok("snapshot --digest")).matches("[0-9a-f]{64}\n").isEqualTo(digest);
  }

  @Test
  void theSameSettingsFindABoardThatHasMigrated() {
    shell.ok("claim parser");
    String digest = shell.ok("snapshot --digest").strip();
    assertThat(shell.json("migrate board.db")).containsEntry("digest", digest);
    assertThat(shell.ok("inspect-state")).contains("board.db", "SQLite", "parser");
    assertThat(shell.ok("migrate board.db")).contains("already");
  }

  @Test
  void statusSuggestsSqliteWhileAJsonBoardIsLarge() {
    assertThat(shell.run("status").err()).isEmpty();
    try (Board board = Boards.builder().tasksFile(folder.resolve("tasks.json")).open()) {
      TaskSpec large = TaskSpec.builder("Large").description("x".repeat(15_000)).build();
      board.planner().addTasks(Collections.nCopies(600, large));
    }
    assertThat(shell.run("status").err()).contains("taskboard migrate sqlite");
    shell.ok("migrate sqlite");
    assertThat(shell.run("status").err()).isEmpty();
  }

  @Test
  void aSnapshotOnStdinMakesANewBoard() {
    Shell copy = new Shell(folder).typing(shell.ok("snapshot"));
    copy.ok("restore - --state copy.json");
    assertThat(copy.ok("list --state copy.json")).isEqualTo(shell.ok("list"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reset", "populate sprint_demo", "restore before.json"})
  void workIsDiscardedOnlyWithConsent(String line) throws IOException {
    Files.writeString(folder.resolve("before.json"), shell.ok("snapshot"));
    shell.ok("claim parser");
    String digest = shell.ok("snapshot --digest");

    shell.typing("y\n").run(line).assertRefused(1, "--yes");
    assertThat(shell.onTerminal(80).typing("\n").run(line).status()).isEqualTo(1);
    assertThat(shell.ok("snapshot --digest")).isEqualTo(digest);

    assertThat(shell.typing("y\n").run(line).err()).contains("1 claimed", "[y/N]");
    assertThat(shell.ok("snapshot --digest")).isNotEqualTo(digest);
  }

  @Test
  void aFreshBoardIsResetWithoutAQuestion() {
    assertThat(shell.ok("reset")).isEqualTo("Reset the board to 3 tasks.\n");
  }

  @Test
  void fixturesNeedNoBoardAndPopulateMakesOne() {
    Shell bare = new Shell(folder);
    assertThat(bare.ok("fixtures").lines()).contains("sprint_demo");
    assertThat(bare.ok("populate sprint_demo --state demo.json")).startsWith("Loaded sprint_demo");
    assertThat(bare.ok("healthcheck --state demo.json")).isEqualTo("ok\n");
  }

  @Test
  void aDryRunLeavesNoTraceAndASecondImportAddsNothing() {
    Shell bare = new Shell(folder);
    bare.variables.put("STATE_FILE", "new.json");
    assertThat(bare.ok("import tasks.json --dry-run")).startsWith("Would import 3 tasks");
    bare.run("import absent.json").assertRefused(1, "absent.json");
    assertThat(folder.resolve("new.json")).doesNotExist();
    assertThat(bare.ok("import tasks.json")).startsWith("Imported 3 tasks");
    assertThat(bare.json("import tasks.json")).containsEntry("added", List.of());
  }

  @Test
  void deleteRemovesAnAddedTask() {
    shell.ok("add Extra");
    assertThat(shell.ok("delete T1")).isEqualTo("Deleted T1.\n");
    shell.run("status T1").assertRefused(1, "TASK_NOT_FOUND");
  }

  @Test
  void inspectStateSeesAnExpiredLeaseAndWritesNothingUntilReapDoes() throws IOException {
    Clock past = Clock.fixed(Instant.parse("2020-01-01T00:00:00Z"), ZoneOffset.UTC);
    try (Board board =
        Boards.builder().tasksFile(folder.resolve("tasks.json")).clock(past).open()) {
      board.claim("parser", "agent-9");
    }
    Path state = folder.resolve("tasks.json.state.json");
    byte[] before = Files.readAllBytes(state);
    assertThat(new Shell(folder).ok("inspect-state --state " + state.getFileName()))
        .contains("3 open", "Expired leases", "parser  agent-9  until 2020-01-01T00:30:00.000Z");
    assertThat(state).hasBinaryContent(before);
    assertThat(shell.ok("reap")).isEqualTo("Reaped parser; it is now open.\n");
    assertThat(shell.json("inspect-state")).containsEntry("expired_leases", List.of());
  }

  @Test
  void aDamagedStateFailsInspectionAndTheHealthcheck() throws IOException {
    Files.writeString(folder.resolve("tasks.json.state.json"), "not a board");
    Shell.Result inspection = shell.run("inspect-state --json");
    assertThat(inspection.status()).isEqualTo(1);
    assertThat(inspection.json()).containsEntry("usable", false);
    shell.run("healthcheck").assertRefused(1, "STATE_FILE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "restore tasks.json",
        "populate absent",
        "import cycle.json",
        "import cycle.json --dry-run"
      })
  void aRefusalLeavesNoNewBoardBehind(String line) throws IOException {
    Files.writeString(
        folder.resolve("cycle.json"), "[{\"id\": \"a\", \"title\": \"A\", \"depends_on\": \"a\"}]");
    Path place = Files.createDirectory(folder.resolve("new"));
    for (String state : List.of("new/board.json", "new/board.db")) {
      assertThat(new Shell(folder).run(line + " --state " + state).status()).isEqualTo(1);
      assertThat(place).isEmptyDirectory();
    }
  }
}
