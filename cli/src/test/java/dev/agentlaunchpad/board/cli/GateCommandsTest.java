package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a person reads of gates and parents. {@link SameAsMcpTest} covers the JSON. */
class GateCommandsTest {
  private static final String PLAN =
      """
      [{"id": "base", "title": "Base"},
       {"id": "epic", "title": "Parsing", "description": "All of the grammar"},
       {"id": "one", "title": "One", "parent": "epic", "criteria": ["Parses"]},
       {"id": "two", "title": "Two", "parent": "epic"}]
      """;

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void addPlan() {
    shell = Shell.withEmptyBoard(folder);
    shell.typing(PLAN).ok("add --file -");
  }

  private String handInOne() {
    shell.ok("claim one");
    return shell.ok("submit one --commit " + Shell.COMMIT + " --evidence", "c1=Ran it");
  }

  @Test
  void thePolicyIsSetShownAndLifted() {
    shell.ok("policy --gate land --gate check");

    assertThat(shell.ok("policy")).isEqualTo("All work has to pass: check, land.\n");
    assertThat(shell.json("policy --no-gates")).containsEntry("gates", List.of());
  }

  @Test
  void everyViewNamesTheGate() {
    shell.ok("policy --gate land");

    assertThat(handInOne()).contains("in_review, at land");
    assertThat(shell.ok("status")).contains("At a gate", "queued").doesNotContain("Needs a person");
    assertThat(shell.ok("show one")).containsPattern("At gate +land");
    for (String view :
        List.of("status", "graph", "graph --format dot", "search --parent epic", "board")) {
      assertThat(shell.ok(view)).as(view).contains("at land");
    }
  }

  @Test
  void aReviewerIsGivenTheWork() {
    shell.ok("policy --gate review");
    handInOne();

    assertThat(shell.ok("claim --gate review --agent ann"))
        .contains("Claimed the gate review of one", Shell.COMMIT, "Ran it", "All of the grammar");
    assertThat(shell.ok("status")).containsPattern("ann +one +One +at review, .* left, held \\d+s");
  }

  @Test
  void showKeepsTheReceiptAndWhatWasSentBack() {
    shell.ok("policy --gate land");
    handInOne();
    shell.ok("reject one --gate land --agent ci --note Conflict");
    handInOne();
    shell.ok("approve one --gate land --agent ci --landed-commit " + "f".repeat(40));

    assertThat(shell.ok("show one"))
        .containsPattern("Landed as +f{40}")
        .contains(
            "Gates passed",
            "land by ci",
            "rejected at land by ci",
            "Handed in by agent-1 as " + Shell.COMMIT,
            "c1: Ran it");
  }

  @Test
  void everyViewGivesAParentsProgress() {
    handInOne();

    for (String view :
        List.of(
            "status",
            "status epic",
            "show epic",
            "graph",
            "graph --format mermaid",
            "search --parent epic")) {
      assertThat(shell.ok(view)).as(view).contains("1 of 2 subtasks done");
    }
    assertThat(shell.ok("graph")).containsPattern("└─ two.*part of epic");
    assertThat(shell.ok("graph --format mermaid")).contains(" -.-> ");
  }

  @Test
  void nothingThatWaitsThroughAParentIsCalledReady() {
    shell.ok("edit epic --add-depends-on base");

    assertThat(shell.ok("search --parent epic")).contains("waits for base").doesNotContain("ready");
    assertThat(shell.ok("search Parsing")).doesNotContain("ready");
  }

  @Test
  void aNamedClaimPrintsABriefOnlyIfThereIsOne() {
    assertThat(shell.ok("claim base")).hasLineCount(1);
    assertThat(shell.ok("claim one --agent ann")).contains("Criteria", "Parses");
  }

  @Test
  void theHolderHearsOfNewComments() {
    shell.ok("claim base");
    shell.ok("comment base Tabs --agent lead");

    assertThat(shell.ok("renew base")).contains("New comments", "by lead", "Tabs");
  }

  @Test
  void freeTextIsEvidenceOnATaskWithoutCriteria() {
    shell.ok("claim base");
    shell.ok("complete base --summary Done --evidence", "pytest: 14 passed, skipped=0");

    assertThat(shell.ok("show base")).contains("pytest: 14 passed, skipped=0");
  }

  @Test
  void workWithoutACommitSkipsLandingOnlyIfThePlanSaysSo() {
    shell.ok("policy --gate land");
    shell.ok("add Think --id think --no-code");
    shell.ok("claim think");
    assertThat(shell.json("complete think --summary Thought")).containsEntry("status", "submitted");

    shell.ok("claim base");
    assertThat(shell.json("complete base --summary Covered --already-done"))
        .containsEntry("gate", "review");
  }

  @Test
  void subtasksMayComeFromAFile() {
    shell.ok("claim base");

    shell
        .typing("[{\"title\": \"A\"}, {\"title\": \"B\", \"depends_on\": [\"#1\"]}]")
        .ok("split base --file -");

    assertThat(shell.json("status T2"))
        .containsEntry("parent", "base")
        .containsEntry("blocked_by", List.of("T1"));
  }
}
