package dev.agentlaunchpad.board.runner.internal.agent;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The coding agents whose command lines and output are known. Each may edit its worktree. */
public enum KnownAgent {
  CLAUDE("claude -p --output-format stream-json --verbose --permission-mode acceptEdits") {
    @Override
    String allow(String command) {
      return "--allowedTools=Bash(" + command + ")";
    }

    @Override
    void read(Fields line, Transcript said) {
      switch (line.string("type")) {
        case "system" -> said.name(line, "session_id");
        case "result" -> {
          Fields usage = part(line, "usage");
          String words =
              requireNonNullElse(
                  line.optionalString("result"), String.join("\n", line.strings("errors")));
          said.words(words);
          said.name(line, "session_id");
          // These are totals, and a run with background work ends in several such lines.
          said.resetUsage();
          said.tokens(
              count(usage, "input_tokens") + count(usage, "cache_creation_input_tokens"),
              count(usage, "cache_read_input_tokens"),
              count(usage, "output_tokens"));
          said.cost(line.optional("total_cost_usd"));
          said.error(line.flag("is_error") ? words : null, count(line, "api_error_status"));
          said.finished(true);
        }
        case "assistant", "user" -> said.finished(false);
        default -> {}
      }
    }
  },

  CODEX("codex exec --json -s workspace-write") {
    @Override
    void read(Fields line, Transcript said) {
      switch (line.string("type")) {
        case "thread.started" -> said.name(line, "thread_id");
        case "item.completed" -> {
          Fields item = part(line, "item");
          if ("agent_message".equals(item.optional("type"))) {
            said.words(item.string("text"));
          }
        }
        case "turn.completed" -> countWithCached(part(line, "usage"), "cached_input_tokens", said);
        case "turn.failed" -> said.error(part(line, "error").string("message"), 0);
        default -> {}
      }
    }
  },

  /** It is headless only with -p, whose text it puts after the prompt on stdin. */
  GEMINI("gemini -p Begin. -o stream-json --skip-trust --approval-mode auto_edit") {
    @Override
    String allow(String command) {
      return "--allowed-tools=run_shell_command(" + command + ")";
    }

    @Override
    void read(Fields line, Transcript said) {
      switch (line.string("type")) {
        case "init" -> said.name(line, "session_id");
        case "tool_use" -> said.words("");
        case "message" -> {
          if ("assistant".equals(line.optional("role"))) {
            said.words(said.words() + line.string("content"));
          }
        }
        case "result" -> {
          said.error(part(line, "error").optionalString("message"), 0);
          countWithCached(part(line, "stats"), "cached", said);
        }
        default -> {}
      }
    }
  },

  OPENCODE("opencode run --format json") {
    @Override
    void read(Fields line, Transcript said) {
      said.name(line, "sessionID");
      Fields part = part(line, "part");
      switch (line.string("type")) {
        case "text" -> said.words(part.string("text"));
        case "step_finish" -> {
          Fields tokens = part(part, "tokens");
          Fields cache = part(tokens, "cache");
          said.tokens(
              count(tokens, "input") + count(cache, "write"),
              count(cache, "read"),
              count(tokens, "output"));
          said.cost(part.optional("cost"));
        }
        case "error" -> {
          Fields error = part(line, "error");
          Fields data = part(error, "data");
          said.error(
              error.optionalString("name") + ": " + data.optionalString("message"),
              count(data, "statusCode"));
        }
        default -> {}
      }
    }
  };

  private final String commandLine;

  KnownAgent(String commandLine) {
    this.commandLine = commandLine;
  }

  /** Its command line, which takes the prompt on stdin and lets it run the check. */
  public AgentProgram program(List<String> passedOn, @Nullable String check) {
    List<String> words = new ArrayList<>(List.of(commandLine.split(" ", -1)));
    // A permission is for one simple command. Its syntax has no way to quote these characters.
    for (String command : requireNonNullElse(check, "").split("&&|\\|\\|?|;|\n", -1)) {
      String flag = command.matches("\\s*|.*[(),*].*") ? null : allow(command.strip());
      if (flag != null) {
        words.add(flag);
      }
    }
    words.addAll(passedOn);
    if (this == CODEX) {
      words.add("-");
    }
    return new AgentProgram(words.get(0), words, this);
  }

  /** The flag that lets it run this command; null if it needs none. */
  @Nullable String allow(String command) {
    return null;
  }

  /** Takes in one line of its output. */
  abstract void read(Fields line, Transcript said);

  /** For the programs that count cached tokens among their input. */
  private static void countWithCached(Fields usage, String cachedKey, Transcript said) {
    long cached = count(usage, cachedKey);
    said.tokens(
        Math.max(0, usage.integer("input_tokens", 0, Long.MAX_VALUE) - cached),
        cached,
        count(usage, "output_tokens"));
  }

  private static Fields part(Fields line, String key) {
    return Fields.of(line.has(key) ? line.object(key) : Map.of());
  }

  private static long count(Fields fields, String key) {
    return fields.integer(key, 0, Long.MAX_VALUE, 0);
  }
}
