package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the README and the guide as they are printed. */
@Timeout(180)
@Tag("slow")
class ManualIT {
  private static final String CLAIM_NEXT =
      """
      {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"claim_next"}}""";

  @TempDir Path folder;
  private Processes processes;

  @BeforeEach
  void prepare() throws IOException {
    processes = new Processes(folder);
    Files.writeString(folder.resolve(".gitconfig"), "[user]\nname = Test\nemail = test@localhost");
    processes.variables.put("HOME", folder.toString());
    processes.variables.put("TMPDIR", folder.toString());
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void theGuideRunsToItsEndAndPrintsWhatItSays() throws Exception {
    processes.variables.put("PACE", "0.3");

    String out = run(Processes.ROOT, String.join("", blocks("docs/guide.md", "sh")));

    assertThat(out).contains(String.join("", blocks("docs/guide.md", "text")).split("\n"));
  }

  @Test
  void theFirstCommandAndTheClientConfigurationServeTheExample() throws Exception {
    processes.variables.put("STATE_FILE", folder.resolve("state.json").toString());
    String first = blocks("README.md", "sh").get(0).lines().findFirst().orElseThrow();
    String configured =
        matches(blocks("README.md", "json").get(0), "(?s)\"command\": (.*)]")
            .get(0)
            .replaceAll("\"args\": \\[|,|\n", " ")
            .replace("/path/to/taskboard", Processes.ROOT.toString());

    assertThat(run(Processes.ROOT, send(CLAIM_NEXT.replace("claim_next", "list_tasks"), first)))
        .contains("schema");
    assertThat(run(folder, send(CLAIM_NEXT, configured))).contains("schema", "lease_expires_at");
  }

  @Test
  void theReadmeTakesAGoalToTheRemotesMain() throws Exception {
    Path project = Git.repository(folder.resolve("project"));
    Git.run(folder, "clone", "--quiet", "--bare", "project", "remote");
    Git.run(project, "remote", "add", "origin", "../remote");
    standIn("npm", "test \"$1\" = test");
    standIn(
        "claude",
        """
        echo done >"file-$TASKBOARD_TASK_ID"
        echo '{"plan": [{"title": "Lex"}, {"title": "Parse"}]}' >"$TASKBOARD_RESULT"
        """);
    processes.variables.put(
        "PATH", folder + ":" + Processes.ROOT.resolve("bin") + ":" + System.getenv("PATH"));
    List<String> blocks = blocks("README.md", "sh");
    List<String> lines = String.join("", blocks.subList(1, blocks.size())).lines().toList();
    int last = lines.size() - 1;

    assertThat(run(project, String.join("\n", lines.subList(0, last)))).contains("2 of 2");

    assertThat(Git.run(folder.resolve("remote"), "ls-tree", "--name-only", "HEAD"))
        .contains("file-T2");
    assertThat(project.resolve(".mcp.json")).exists();
    String serve = lines.get(last).replaceFirst("#.*", "--port 0");
    Path said = processes.start(project, "sh", "-c", "exec " + serve).err();
    Processes.await(() -> Files.readString(said).contains("http://127.0.0.1:"));
  }

  @Test
  void everyLinkLeadsToAPageAndAHeadingThatExist() throws IOException {
    try (Stream<Path> docs = Files.list(Processes.ROOT.resolve("docs"))) {
      Stream<Path> pages = docs.filter(file -> file.toString().endsWith(".md"));
      for (Path page :
          Stream.concat(pages, Stream.of(Processes.ROOT.resolve("README.md"))).toList()) {
        for (String link : matches(Files.readString(page), "]\\((?!https?:)([^) ]+)\\)")) {
          URI uri = URI.create(link);
          Path target = uri.getPath().isEmpty() ? page : page.resolveSibling(uri.getPath());
          assertThat(target).as("%s in %s", link, page).exists();
          if (uri.getFragment() != null) {
            assertThat(anchors(target)).as("%s in %s", link, page).contains(uri.getFragment());
          }
        }
      }
    }
  }

  private String run(Path where, String script) throws Exception {
    Shell.Result result = processes.script(where, "set -e\n" + script);
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    return result.out();
  }

  private void standIn(String program, String script) throws IOException {
    Path file = Files.writeString(folder.resolve(program), "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private static String send(String request, String command) {
    return "echo '" + request + "' | " + command;
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return matches(
        Files.readString(Processes.ROOT.resolve(page)), "(?s)```" + language + "\n(.*?)```");
  }

  private static Stream<String> anchors(Path page) throws IOException {
    return matches(Files.readString(page), "(?m)^#+ (.*)").stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  private static List<String> matches(String text, String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
