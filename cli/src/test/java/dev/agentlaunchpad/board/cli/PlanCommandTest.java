package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanCommandTest {
  private static final String PLAN =
      """
      {"summary": "Two parts.", "usage": {"cost_usd": 0.4}, "plan": [
        {"id": "2.0", "title": "null", "priority": 2, "description": "One:\\n  - two", "criteria": ["It works"]},
        {"id": "docs", "title": "Document it", "paths": ["docs/**"], "closes": "#7"},
        {"title": "Export", "depends_on": ["#1"]}]}
      """;

  @TempDir Path folder;
  private Path project;
  private Shell shell;

  @BeforeEach
  void prepare() throws Exception {
    project = Git.repository(folder.resolve("project"));
    shell = new Shell(project);
    shell.variables.putAll(Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString()));
    Files.writeString(folder.resolve("plan"), PLAN);
    Files.writeString(folder.resolve("question"), "{\"question\": \"Which dialect?\"}");
    agent("cat >~/prompt; cp ~/plan $TASKBOARD_RESULT");
  }

  @Test
  void yesMakesABoardAndAddsThePlan() {
    assertThat(shell.ok("plan --yes", "Add CSV export"))
        .contains("Two parts.", "2.0 → T1", "3 tasks, 1.5 at once", "$0.40", "Added 3 tasks")
        .contains("docs closes the issue #7");

    assertThat(shell.json("status")).containsEntry("total", 3.0).containsEntry("ready", 2.0);
  }

  @Test
  void awayFromATerminalThePlanIsOnlyKept() {
    Object file = shell.json("plan Export").get("file");

    assertThat(shell.json("status")).containsEntry("total", 0.0);
    assertThat(shell.ok("add --file " + file)).hasLineCount(3);
  }

  @ParameterizedTest
  @CsvSource({"y, 3", "n, 0", "'', 0"})
  void aPersonIsAsked(String answer, double total) {
    shell.onTerminal(80).typing(answer + "\n").ok("plan Export");

    assertThat(shell.json("status")).containsEntry("total", total);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.yaml", "out.json"})
  void theOutputHoldsTheWholePlan(String name) throws Exception {
    shell.ok("plan Export --output " + name);

    try (InputStream in = Files.newInputStream(project.resolve(name))) {
      assertThat(Boards.readTasks(in, name))
          .isEqualTo(Fields.of(Shell.parse(PLAN)).objects("plan", TaskSpec::fromFields));
    }
  }

  @Test
  void aFileIsTheGoalThoughItIsNotCommitted() throws Exception {
    Files.writeString(project.resolve("prd.md"), "- [ ] Export to CSV");

    shell.ok("plan prd.md");

    assertThat(folder.resolve("prompt")).content().contains("- [ ] Export to CSV");
  }

  @ParameterizedTest
  @CsvSource({
    "plan docs/prd.md, 1, prd.md",
    "plan Export --output taskboard.yaml, 64, new file",
    "plan Export --output absent/plan.json, 64, new file",
    "plan Add CSV export --with claude, 64, argument 'CSV'",
    "plan Add CSV -- true, 64, argument 'CSV'",
    "run --task a b --with claude --no-check, 64, argument 'b'",
    "plan Export --with cursor, 64, claude"
  })
  void aMistakeIsRefusedBeforeAnythingIsPaidFor(String line, int status, String words) {
    shell.run(line).assertRefused(status, words);

    assertThat(folder.resolve("prompt")).doesNotExist();
    assertThat(project.resolve(".taskboard")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docs/my prd.md",
        "My Notes/prd.md",
        "Export spec.pdf",
        "PRD.MD",
        "prd.md ",
        "docs/the prd of the new export.md"
      })
  void aMistypedFileIsNoWish(String goal) {
    shell.run("plan", goal).assertRefused(1, "no file");

    assertThat(folder.resolve("prompt")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tidy taskboard.yaml",
        "Add NEWS.md.",
        "Describe the export in docs/csv.md",
        "CI/CD for tags"
      })
  void aWishMayNameAFile(String goal) {
    shell.ok("plan", goal);

    assertThat(folder.resolve("prompt")).content().contains(goal);
  }

  @Test
  void anEmptyFileIsNoGoal() throws Exception {
    Files.writeString(project.resolve("prd.md"), "");

    shell.run("plan prd.md").assertRefused(1, "The goal is empty");
  }

  @Test
  void aQuestionEndsTheCommandAwayFromATerminal() throws Exception {
    agent("cp ~/question $TASKBOARD_RESULT");

    Shell.Result result = shell.run("plan Export --yes");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("Which dialect?");
  }

  @Test
  void aPersonAnswersAQuestionAndThenAcceptsThePlan() throws Exception {
    agent("grep -q Excel && f=plan || f=question; cp ~/$f $TASKBOARD_RESULT");

    assertThat(shell.onTerminal(80).typing("Excel\ny\n").ok("plan Export")).contains("Added 3");
  }

  private void agent(String script) throws IOException {
    Files.writeString(project.resolve("taskboard.yaml"), "command: [sh, -c, '" + script + "']");
  }
}
