package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerCommandsTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openBoard() {
    shell = Shell.withEmptyBoard(folder);
  }

  @Test
  void addSetsFieldsAndEditChangesOrClearsThem() {
    assertThat(
            shell.ok(
                "add Parse --priority 1 --label core,fast --path src/{a,b}/** --task-lease-seconds 90"))
        .isEqualTo("Added T1  Parse\n");
    assertThat(shell.ok("status T1")).contains("core, fast", "src/{a,b}/**", "1m 30s");
    assertThat(shell.ok("edit T1 --title Lex --clear labels"))
        .startsWith("T1  Lex")
        .doesNotContain("Labels")
        .containsPattern("Priority +1");
    shell.run("edit T1").assertRefused(64, "field");
    shell.run("edit T1 --priority 1.5").assertRefused(1, "priority");
  }

  @Test
  void anEditWithOnlyAnEmptyValueWarnsAndSucceeds() {
    shell.ok("add Parse --description Text");

    Shell.Result result = shell.run("edit T1 --description", "");

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("changes nothing", "--clear");
    assertThat(shell.ok("show T1")).contains("Text");
  }

  @Test
  void addingWithADedupeKeyIsSafeToRepeat() {
    shell.ok("add Parse --dedupe-key k");
    assertThat(shell.ok("add Parse --dedupe-key k")).isEqualTo("Already there: T1  Parse\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "{\"tasks\": %s}", "\ufeff%s\r\n"})
  void aPlanComesFromStdinWithReferencesInside(String wrapping) {
    shell.typing(
        wrapping.replace(
            "%s", "[{\"title\": \"A\"}, {\"title\": \"B\", \"dependsOn\": [\"#1\"]}]"));
    assertThat(shell.ok("add --file -")).isEqualTo("Added T1  A\nAdded T2  B\n");
    assertThat(shell.json("status T2")).containsEntry("depends_on", List.of("T1"));
  }

  @Test
  void aNumberForAnIdKeepsEveryDigit() {
    shell.typing("[{\"id\": 9007199254740993, \"title\": \"A\"}]");
    assertThat(shell.ok("add --file -")).isEqualTo("Added 9007199254740993  A\n");
  }

  @Test
  void aKeyWithTwoValuesIsRefused() {
    shell
        .typing("[{\"title\": \"A\", \"title\": \"B\"}]")
        .run("add --file -")
        .assertRefused(1, "title", "twice");
  }

  @Test
  void aBadPlanAddsNothing() {
    shell
        .typing("[{\"title\": \"A\"}, {\"priority\": 1}]")
        .run("add --file -")
        .assertRefused(1, "tasks[1]", "title");
    shell.typing("[{\"title\": \"A\"},").run("add --file -").assertRefused(1, "not valid JSON");
    shell.run("add --file absent.json").assertRefused(1, "absent.json: no such file");
    assertThat(shell.ok("list --all")).isEqualTo("The board is empty.\n");
  }

  @Test
  void assignReservesUntilItIsCleared() {
    shell.ok("add Parse");
    assertThat(shell.ok("assign T1 agent-2")).isEqualTo("T1 is reserved for agent-2.\n");
    shell.run("claim T1").assertRefused(1, "NOT_ASSIGNEE");
    shell.run("assign T1").assertRefused(64, "ASSIGNEE");
    shell.ok("assign T1 --clear");
    shell.ok("claim T1");
  }

  @Test
  void workGoesThroughReviewByMovesAndVerdicts() {
    shell.ok("add Parse --review");
    shell.run("move T1 done").assertRefused(1, "ILLEGAL_TRANSITION");
    shell.ok("move T1 in-progress");
    assertThat(shell.ok("move T1 review --summary First"))
        .isEqualTo("Moved T1; it is now in_review.\n");
    shell.run("approve T1").assertRefused(1, "SELF_REVIEW");
    shell.ok("reject T1 --agent reviewer --note Incomplete");
    assertThat(shell.ok("claim")).contains("rejected by reviewer", "Incomplete");
    shell.ok("complete T1 --summary Second");
    assertThat(shell.ok("approve T1 --agent reviewer"))
        .isEqualTo("Approved T1; it is now submitted.\n");
  }

  @Test
  void failedTasksAreRecoveredSinglyOrTogether() {
    shell.ok("add Parse --max-attempts 1");
    shell.ok("claim T1");
    shell.ok("fail T1 --reason Hangs");
    assertThat(shell.ok("recover --all --outcome retry"))
        .isEqualTo("Recovered T1; it is now open.\n");
    shell.ok("claim T1");
    shell.ok("fail T1 --reason Hangs");
    assertThat(shell.json("recover T1 --outcome blocked --note Investigate"))
        .containsEntry("status", "blocked");
    assertThat(shell.ok("unblock T1")).isEqualTo("Unblocked T1; it is now open.\n");
    assertThat(shell.ok("cancel T1 --reason Obsolete")).isEqualTo("Cancelled T1.\n");
  }

  @Test
  void refusalNamesTheFlagToAPerson() {
    shell.run("add One --max-attempts 0").assertRefused(1, "--max-attempts must be");
  }

  @Test
  void refusalNamesTheParameterUnderJson() {
    shell.ok("add One");

    assertThat(shell.run("edit T1 --max-attempts 0 --json").out()).contains("max_attempts must be");
  }
}
