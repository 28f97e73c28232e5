package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.Facts;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Connects a project's MCP clients to its board, or says how to. */
final class ClientSetup {
  private final Path project;
  private final ServerLaunch launch;
  private final List<ProjectFiles.Edit> edits = new ArrayList<>();

  ClientSetup(Path project, ServerLaunch launch) {
    this.project = project;
    this.launch = launch;
  }

  void write(Set<Client> clients) throws IOException {
    Map<Path, Addition> additions = new LinkedHashMap<>();
    clients.forEach(
        client -> additions.put(client.configurationFile(project), client.addition(launch)));
    // AGENTS.md comes first, since another client's file may be a link to it.
    clients.stream()
        .map(client -> client.instructionsFile(project))
        .sorted()
        .forEach(file -> additions.put(file, new InstructionsAddition(launch.tools())));
    ProjectFiles files = new ProjectFiles(project);
    // OpenCode stops reading CLAUDE.md once there is an AGENTS.md, so a new one is a link to it.
    Path agents = project.resolve(Client.AGENTS_FILE);
    Path claudes = project.resolve(Client.CLAUDE_FILE);
    boolean wouldHide = Files.exists(claudes) && Files.notExists(agents, LinkOption.NOFOLLOW_LINKS);
    additions.forEach(
        (file, addition) ->
            edits.add(
                wouldHide && file.equals(agents)
                    ? files.link(file, claudes, addition)
                    : files.add(file, addition)));
  }

  boolean isComplete() {
    return edits.stream().allMatch(edit -> edit.reason() == null);
  }

  Object json() {
    List<?> files =
        edits.stream()
            .map(
                edit ->
                    Json.object(
                        "path",
                        edit.file().toString(),
                        "result",
                        Wire.word(edit.result()),
                        "reason",
                        edit.reason(),
                        "text",
                        edit.addition().text()))
            .toList();
    return Json.withAny(Client.CLAUDE.entry(launch).alone(), "files", files);
  }

  void print(Output out) {
    if (edits.isEmpty()) {
      printEntries(out);
    } else {
      printEdits(out);
    }
    if (launch.mayNeedPassword()) {
      out.blankLine();
      out.line(
          "No entry holds a password. If the database wants one, start the client with "
              + ServerLaunch.PASSWORD
              + " set.");
    }
  }

  private void printEntries(Output out) {
    out.heading(Client.CLAUDE.title());
    out.line(
        "  claude mcp add taskboard -- "
            + launch.commandLine().stream().map(Wire::shellWord).collect(Collectors.joining(" ")));
    for (Client client : EnumSet.complementOf(EnumSet.of(Client.CLAUDE))) {
      out.heading(client.title() + ": " + project.relativize(client.configurationFile(project)));
      out.paragraph("  ", client.addition(launch).text());
    }
  }

  private void printEdits(Output out) {
    out.heading("In " + project);
    Facts results = new Facts();
    edits.forEach(
        edit ->
            results.add(
                Wire.word(edit.result()).replace('_', ' '),
                project.relativize(edit.file()).toString()));
    results.print(out);
    for (ProjectFiles.Edit edit : edits) {
      if (edit.reason() != null) {
        out.heading(project.relativize(edit.file()) + " is left alone: " + edit.reason());
        out.line("  Put this in it yourself:");
        out.paragraph("  ", edit.addition().text());
      }
    }
    out.blankLine();
    out.line("Restart each client here. It may ask you to trust the folder or the server.");
  }
}
