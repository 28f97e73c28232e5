package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFileTest extends OnAProject {
  private void write(String text) throws IOException {
    Files.writeString(project.resolve("taskboard.yaml"), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jobs: 2\\nchek: x                         | line 2: "chek" is no option. Did you mean check?
          \\njobs: many                             | line 2: jobs must be a whole number
          agents:\\n  a:\\n    with: codex\\n    modle: x | line 4: "modle" is no part of an agent. Did you mean model?
          agents:\\n  a: {model: x}                 | line 2: the agent a needs one of
          check: x\\nno-check: true                 | line 2: check and no-check do not go together
          jobs: [                                   | taskboard.yaml
          """)
  void aMistakeIsRefusedWithItsLine(String text, String message) throws Exception {
    write(text.replace("\\n", "\n"));
    assertThatThrownBy(() -> RunOptions.read(project)).hasMessageContaining(message);
  }

  @Test
  void aCallWinsOverTheFile() throws Exception {
    write("\uFEFFno-check: yes\r\njobs: 4\r\nattempts: 7\r\nwith: claude\r\n");
    assertThat(
            runner("true").options(RunOptions.read(project)).jobs(2).build().preview().settings())
        .containsEntry("jobs", "2")
        .containsEntry("attempts", "7")
        .doesNotContainKeys("no-check", "with");
  }

  @Test
  void instructionsReachThePrompt() throws Exception {
    add("a");
    write("instructions: |\n  Use tabs.\n");
    assertAllLands(
        runner("cp $TASKBOARD_PROMPT $T/prompt; " + WRITE).options(RunOptions.read(project)));
    assertThat(read("prompt")).contains("Use tabs.");
  }

  @Test
  void noBreakSpacesAreSpaces() throws Exception {
    write("check:\u00A0npm\u00A0test\n");
    assertThat(RunOptions.read(project).get(RunOption.CHECK)).isEqualTo("npm test");
  }

  @Test
  void savingKeepsTheRestOfTheFile() throws Exception {
    write("# Ours\njobs: 4 # cores\nkeep:\n  - a\n# Slow\nno-check: true\nsetup: make");
    RunOptions.NONE
        .with(RunOption.JOBS, 2)
        .with(RunOption.KEEP, List.of("*.o"))
        .with(RunOption.CHECK, "echo a: b")
        .save(project, Map.of());
    assertThat(read("project/taskboard.yaml"))
        .isEqualTo(
            "# Ours\njobs: 2 # cores\nkeep:\n  - '*.o'\n# Slow\nsetup: make\ncheck: 'echo a: b'");
  }

  @Test
  void noSecretIsSaved() throws Exception {
    List<String> leftOut =
        RunOptions.NONE
            .with(RunOption.ENV, List.of("PORT=80", "DB_PASSWORD=x"))
            .with(RunOption.SETUP, "NPM_TOKEN=abcdefgh npm ci")
            .with(RunOption.CHECK, "login hunter22")
            .save(project, Map.of("MY_SECRET", "hunter22"));
    assertThat(leftOut).hasSize(3);
    assertThat(read("project/taskboard.yaml")).isEqualTo("env:\n  PORT: 80");
  }

  @Test
  void thePreviewPutsTheLongestChainFirst() {
    add("a", "b");
    add("c", spec -> spec.dependsOn(List.of("b")));
    assertThat(runner("true").build().preview().order())
        .extracting(step -> step.task().id())
        .containsExactly("b", "a", "c");
  }

  @Test
  void aMissingCheckIsGuessedFromTheProject() throws Exception {
    sh("touch go.mod");
    assertThatThrownBy(() -> Runner.builder(board, project).build())
        .hasMessageContaining("'go test ./...'");
  }
}
