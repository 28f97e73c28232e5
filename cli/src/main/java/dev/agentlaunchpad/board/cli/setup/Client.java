package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.internal.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** An MCP client: where it keeps a project's servers and instructions, and in what form. */
enum Client {
  CLAUDE("Claude Code", ".mcp.json", "mcpServers"),
  CODEX("Codex", ".codex/config.toml", "mcp_servers"),
  CURSOR("Cursor", ".cursor/mcp.json", "mcpServers"),
  OPENCODE("OpenCode", "opencode.json", "mcp"),
  GEMINI("Gemini CLI", ".gemini/settings.json", "mcpServers");

  static final String AGENTS_FILE = "AGENTS.md";
  static final String CLAUDE_FILE = "CLAUDE.md";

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

  /** The file that this client reads, and whose making hides no other from it. */
  Path instructionsFile(Path project) {
    return switch (this) {
      case CLAUDE -> claudesInstructions(project);
      case GEMINI -> project.resolve("GEMINI.md");
      case CODEX, CURSOR, OPENCODE -> project.resolve(AGENTS_FILE);
    };
  }

  /** Claude Code reads AGENTS.md only where it finds no file of its own. */
  private static Path claudesInstructions(Path project) {
    Path own = project.resolve(CLAUDE_FILE);
    Path nested = project.resolve(".claude").resolve(CLAUDE_FILE);
    if (!Files.exists(own) && Files.exists(nested)) {
      return nested;
    }
    boolean findsOne =
        Files.exists(project.resolve("CLAUDE.local.md"))
            || Stream.iterate(project, Objects::nonNull, Path::getParent)
                .anyMatch(folder -> Files.exists(folder.resolve(CLAUDE_FILE)));
    return findsOne ? own : project.resolve(AGENTS_FILE);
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
