package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the usual commands on a scratch board, so that the launcher learns which classes to put in
 * its class-data archive, and unpacks SQLite's native library for it to keep.
 */
public final class Training {
  private static final String TASKS =
      """
      {"tasks": [
        {"id": "a", "title": "First", "priority": 1, "reward_shares": 2, "depends_on": []},
        {"id": "b", "title": "Second", "priority": 2, "reward_shares": 1, "depends_on": ["a"]},
        {"id": "c", "title": "Third", "depends_on": ["a"]}
      ]}
      """;
  private static final String SESSION =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"training","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":1,"method":"tools/list"}
      {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"list_tasks","arguments":{}}}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"claim","arguments":{"task_id":"a","agent_id":"x"}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"submit","arguments":{"task_id":"a","agent_id":"x","commit_hash":"0123456789012345678901234567890123456789"}}}
      {"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"status","arguments":{"task_id":"a"}}}
      """;
  private static final List<String> COMMANDS =
      List.of(
          "status",
          "serve",
          "serve --tools all",
          "list",
          "list --json",
          "list --all",
          "claim b",
          "status b",
          "status",
          "complete b --summary done",
          "claim --json",
          "submit c --commit 0123456789012345678901234567890123456789",
          "add Fourth",
          "show a",
          "board",
          "events",
          "--help");

  private Training() {}

  /** Takes the scratch folder. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[0]).toAbsolutePath();
    Files.writeString(folder.resolve("tasks.json"), TASKS);
    Environment environment =
        new Environment(Map.of("TASKS_FILE", "tasks.json", "TASKBOARD_AGENT", "x"), folder);
    Terminal process = Terminal.ofProcess(System.getenv());
    for (String command : COMMANDS) {
      InputStream in = new ByteArrayInputStream(SESSION.getBytes(UTF_8));
      Cli cli = new Cli(environment, new Terminal(in, process.out(), process.err(), false));
      if (cli.run(List.of(command.split(" ", -1))) != Command.DONE) {
        throw new IllegalStateException("The training run failed at: " + command);
      }
    }
    if (SqliteLibrary.unpackInto(folder.resolve("native"))) {
      System.setProperty("org.sqlite.lib.path", folder.resolve("native").toString());
      // A failure here must not cost the other stores their archive.
      new Cli(environment, process).run(List.of("claim", "--state", "state.db"));
    }
    trainRun(folder, process);
    Main.main(new String[] {"--version"});
  }

  /** Lands one task in a scratch repository, if there is a git that will do. */
  private static void trainRun(Path folder, Terminal terminal)
      throws IOException, InterruptedException {
    Path project = Files.createDirectory(folder.resolve("project"));
    Map<String, String> variables =
        Map.of(
            "PATH",
            System.getenv().getOrDefault("PATH", "/usr/bin:/bin"),
            "HOME",
            folder.toString(),
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "TASKS_FILE",
            "../tasks.json");
    ProcessBuilder git =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                "git init -q && git -c user.name=x -c user.email=x@localhost commit -qm x --allow-empty")
            .directory(project.toFile());
    git.environment().clear();
    git.environment().putAll(variables);
    // Without a repository here, the run would find whichever holds the cache.
    if (git.start().waitFor() == 0) {
      new Cli(new Environment(variables, project), terminal)
          .run(List.of("run", "--check", "true", "--", "touch", "done"));
    }
  }
}
