package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.internal.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** An MCP client: where it keeps a project's servers and instructions, and in what form. */
enum Client {
  CLAUDE("Claude Code", ".mcp.json", "mcpServers"),
  CODEX("Codex", ".codex/config.toml", "mcp_servers"),
  CURSOR("Cursor", ".cursor/mcp.json", "mcpServers"),
  OPENCODE("OpenCode", "opencode.json", "mcp"),
  GEMINI("Gemini CLI", ".gemini/settings.json", "mcpServers");

  private final String title;
  private final String file;
  private final String serversKey;

  Client(String title, String file, String serversKey) {
    this.title = title;
    this.file = file;
    this.serversKey = serversKey;
  }

  String title() {
    return title;
  }

  Path configurationFile(Path project) {
    Path withComments = project.resolve("opencode.jsonc");
    return this == OPENCODE && Files.exists(withComments) ? withComments : project.resolve(file);
  }

  /** A project that has a CLAUDE.md keeps Claude Code's instructions there. */
  Path instructionsFile(Path project) {
    Path claudes = project.resolve("CLAUDE.md");
    if (this == CLAUDE && Files.exists(claudes)) {
      return claudes;
    }
    return project.resolve(this == GEMINI ? "GEMINI.md" : "AGENTS.md");
  }

  ServerEntry entry(ServerLaunch launch) {
    Map<String, Object> server =
        this == OPENCODE
            ? Json.object("type", "local", "command", launch.commandLine())
            : Json.object("command", launch.program(), "args", launch.arguments());
    if (this == CODEX) {
      // Codex passes on only a fixed list of variables, and these.
      server.put("env_vars", launch.variables());
    } else if (this == GEMINI && launch.mayNeedPassword()) {
      // Gemini holds back a variable whose name suggests a secret, unless the entry asks for it.
      server.put("env", Map.of(ServerLaunch.PASSWORD, "$" + ServerLaunch.PASSWORD));
    }
    return new ServerEntry(serversKey, server);
  }

  Addition addition(ServerLaunch launch) {
    return this == CODEX ? new TomlAddition(entry(launch)) : new JsonAddition(entry(launch));
  }
}
