package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitTest {
  private static final String ALL = "init --write claude,codex,cursor,opencode,gemini";
  private static final List<String> FILES =
      List.of(
          ".mcp.json",
          ".codex/config.toml",
          ".cursor/mcp.json",
          "opencode.json",
          ".gemini/settings.json",
          "AGENTS.md",
          "GEMINI.md");

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = new Shell(folder);
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  private static Fields entry(Map<String, ?> configuration, String key) {
    return Fields.of(Fields.of(Fields.of(configuration).object(key)).object("taskboard"));
  }

  @Test
  void eachClientGetsItsOwnForm() throws IOException {
    shell.ok(ALL);

    List<String> arguments =
        List.of(
            "serve",
            "--tools",
            "worker,split,file_task,add_tasks",
            "--agent",
            "auto",
            "--state",
            folder.resolve(".taskboard/state.json").toString());
    for (String file : List.of(".mcp.json", ".cursor/mcp.json", ".gemini/settings.json")) {
      assertThat(entry(Shell.parse(read(file)), "mcpServers").strings("args")).isEqualTo(arguments);
    }
    Fields opencode = entry(Shell.parse(read("opencode.json")), "mcp");
    assertThat(opencode.string("type")).isEqualTo("local");
    assertThat(opencode.strings("command")).startsWith("taskboard").containsSequence(arguments);
    assertThat(read(".codex/config.toml"))
        .startsWith("[mcp_servers.taskboard]\n")
        .contains("args = " + Json.text(arguments), "env_vars = [\"JAVA_HOME\"");
    assertThat(read("AGENTS.md")).contains("claim_next", "file_task").isEqualTo(read("GEMINI.md"));
  }

  @Test
  void aSecondRunChangesNothing() throws IOException {
    shell.ok(ALL);
    Map<String, String> before = new HashMap<>();
    for (String file : FILES) {
      before.put(file, read(file));
    }

    assertThat(shell.ok(ALL)).contains("unchanged").doesNotContain("updated", "created");
    for (String file : FILES) {
      assertThat(read(file)).isEqualTo(before.get(file));
    }
  }

  @Test
  void theFlagsOfInitReachTheServer() {
    shell.variables.put("TASKBOARD_AGENT", "the-person");

    List<String> arguments =
        entry(
                shell.json(
                    "init --tools planner --lease-seconds 60 --keep-alive --bind-leases --allow-root ."),
                "mcpServers")
            .strings("args");

    assertThat(String.join(" ", arguments))
        .contains(
            "--tools planner --agent auto --keep-alive --bind-leases --lease-seconds 60 --allow-root "
                + folder);
    shell.ok("", arguments.toArray(String[]::new));
  }

  @Test
  void whatElseIsInAJsonFileStays() throws IOException {
    Path file =
        write(
            ".mcp.json",
            "{\r\n\t\"limit\": 12345678901234567890,\r\n\t\"none\": null, \"mcpServers\": {\"other\": {\"command\": \"é\"}, \"taskboard\": {\"command\": \"old\", \"timeout\": 5}}}");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    shell.ok("init --write claude");

    assertThat(read(".mcp.json"))
        .startsWith("{\r\n\t\"limit\": 12345678901234567890,\r\n\t\"none\": null,")
        .contains("\"é\"", "\"timeout\": 5")
        .doesNotContain("\"old\"");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void onlyItsOwnLinesOfATomlFileChange() throws IOException {
    String before = "# Mine\nmodel = 'x'\n\n[mcp_servers.taskboard]\n";
    String after = "\n\n# Theirs\n[mcp_servers.other]\ncommand = \"other\"\n";
    write(
        ".codex/config.toml",
        before + "command = \"old\"\nenv_vars = [\"MINE\"]\nenabled = true" + after);

    shell.ok("init --write codex");

    assertThat(read(".codex/config.toml"))
        .startsWith(before)
        .endsWith(after)
        .contains("[\"MINE\",\"JAVA_HOME\"", "enabled = true", "args = [\"serve\"")
        .doesNotContain("\"old\"");
  }

  @Test
  void theMarkedSectionIsReplacedWhereItStands() throws IOException {
    write("AGENTS.md", "# Mine\n<!-- taskboard:begin -->\nOld\n<!-- taskboard:end -->\nMore");

    shell.ok("init --write codex --tools core");

    assertThat(read("AGENTS.md"))
        .startsWith("# Mine\n<!-- taskboard:begin -->\n## Taskboard")
        .endsWith("<!-- taskboard:end -->\nMore")
        .doesNotContain("Old", "claim_next", "split");
  }

  @ParameterizedTest
  @ValueSource(strings = {"opencode", "codex", "claude,cursor"})
  void aNewAgentsFileDoesNotHideClaudesFromOpenCode(String clients) throws IOException {
    write("CLAUDE.md", "# Mine");

    shell.ok("init --write " + clients);
    write("CLAUDE.md", read("CLAUDE.md") + "Later");

    assertThat(read("AGENTS.md"))
        .startsWith("# Mine")
        .containsOnlyOnce("## Taskboard")
        .endsWith("Later");
  }

  @ParameterizedTest
  @CsvSource({
    "project/README.md, AGENTS.md",
    "project/CLAUDE.md, CLAUDE.md",
    "project/.claude/CLAUDE.md, .claude/CLAUDE.md",
    "project/CLAUDE.local.md, CLAUDE.md",
    "CLAUDE.md, CLAUDE.md"
  })
  void claudesSectionGoesWhereClaudeReads(String existing, String expected) throws IOException {
    write(existing, "# Mine");

    new Shell(Files.createDirectories(folder.resolve("project"))).ok("init --write claude");

    assertThat(read("project/" + expected)).contains("## Taskboard");
  }

  @Test
  void theSectionSendsAnAgentWithATaskAwayBeforeItNamesATool() throws IOException {
    shell.ok("init --write codex");

    assertThat(read("AGENTS.md"))
        .containsSubsequence("call none of the board's tools", "`claim_next`", "`release`");
  }

  @Test
  void aLinkWithinTheProjectIsFollowedAndKept() throws IOException {
    write("AGENTS.md", "# Mine");
    Path link = Files.createSymbolicLink(folder.resolve("CLAUDE.md"), Path.of("AGENTS.md"));

    shell.ok("init --write claude,codex");

    assertThat(link).isSymbolicLink();
    assertThat(read("AGENTS.md")).startsWith("# Mine\n\n<!--").containsOnlyOnce("## Taskboard");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      opencode | opencode.jsonc     | { /* mine */ }                                  | comments
      claude   | .mcp.json          | {"mcpServers": []}                              | mcpServers is not an object
      cursor   | .cursor/mcp.json   | {"mcpServers": {"taskboard": {"url": "u"}}}     | at a URL
      codex    | .codex/config.toml | model =                                         | not valid TOML
      codex    | .codex/config.toml | mcp_servers = { other = { command = "x" } }     | by hand
      codex    | .codex/config.toml | [mcp_servers.taskboard]~args = [~  "serve",~]   | by hand
      codex    | AGENTS.md          | <!-- taskboard:begin -->~Mine                   | one pair
      """)
  void aFileThatCannotBeSafelyEditedIsLeftAlone(
      String client, String name, String lines, String cause) throws IOException {
    String content = lines.replace('~', '\n');
    write(name, content);

    Shell.Result result = shell.run("init --write gemini," + client);

    assertThat(read(name)).isEqualTo(content);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains(name + " is left alone", cause)
        .containsPattern("yourself:\n.*taskboard");
    assertThat(folder.resolve(".gemini/settings.json")).exists();
  }

  @Test
  void aFileInAnotherEncodingIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("AGENTS.md"), "# Mine", UTF_16);

    assertThat(shell.run("init --write codex").out()).contains("not UTF-8");
    assertThat(Files.readString(file, UTF_16)).isEqualTo("# Mine");
  }

  @Test
  void configurationThatOtherProjectsShareIsNeverWritten(@TempDir Path home) throws IOException {
    Files.createSymbolicLink(folder.resolve(".codex"), home);
    Shell atHome = new Shell(home);
    atHome.variables.put("HOME", home.toString());

    assertThat(shell.run("init --write codex").out()).contains("outside the project");
    atHome.run("init --write codex").assertRefused(64, "home folder");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aPathThatAClientWouldExpandGetsAWarning() {
    assertThat(shell.run("init --state $HOME.json").err()).contains("$HOME.json for a variable");
  }
}
