package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.cli.settings.Location;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Json;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What each MCP client needs to start a server on this board, from whatever folder. */
final class ClientConfiguration {
  private final List<String> command = new ArrayList<>();

  ClientConfiguration(Location location) {
    command.add(System.getProperty("taskboard.launcher", "taskboard"));
    command.addAll(List.of("serve", "--tools", "worker"));
    if (location.tasksFile() != null) {
      command.addAll(List.of("--tasks", location.tasksFile().toString()));
    }
    String state = location.state();
    if (state != null) {
      command.addAll(List.of("--state", Checks.isUrl(state) ? withoutPassword(state) : state));
    }
    if (location.boardName() != null) {
      command.addAll(List.of("--board", location.boardName()));
    }
  }

  /** The form that Cursor and Claude Code keep in their files. */
  Object mcpServers() {
    Object server = Json.object("command", command.get(0), "args", arguments());
    return Map.of("mcpServers", Map.of("taskboard", server));
  }

  void print(Output out) {
    out.heading("Claude Code");
    out.line(
        "  claude mcp add taskboard -- "
            + command.stream().map(Wire::shellWord).collect(Collectors.joining(" ")));
    out.heading("Codex: ~/.codex/config.toml");
    out.line("  [mcp_servers.taskboard]");
    // A JSON string or list of strings is also one in TOML.
    out.line("  command = " + Payloads.json(command.get(0)));
    out.line("  args = " + Payloads.json(arguments()));
    out.heading("Cursor: .cursor/mcp.json");
    out.line("  " + Payloads.json(mcpServers()));
    out.heading("OpenCode: opencode.json");
    Object server = Json.object("type", "local", "command", command);
    out.line("  " + Payloads.json(Map.of("mcp", Map.of("taskboard", server))));
  }

  private List<String> arguments() {
    return command.subList(1, command.size());
  }

  private static String withoutPassword(String url) {
    return url.replaceAll("(?i)(?<=[?&])\\w*password=[^&]*&?", "")
        .replaceFirst("(://[^:/?]*):[^/?]*@", "$1@");
  }
}
