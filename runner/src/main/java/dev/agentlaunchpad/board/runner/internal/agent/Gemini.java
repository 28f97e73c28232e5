package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gemini CLI. It is told what it may run by a policy file. */
record Gemini(AgentSpec spec, Permissions permissions) implements AgentDialect {
  // A policy's expressions are RE2, and are matched against the command as a JSON string, which a
  // NUL ends. Gemini refuses one that repeats a group.
  private static final String ANY_TEXT = "[^\\x00]*";
  private static final String SAME_COMMAND = "[^&;|\\x00]*";
  private static final String QUOTE = "(?:'|\\\\\"|)";
  private static final String JOINING_STDERR = "(?: [^<>\\x00]*|) 2>&1[^<>\\x00]*\\x00";
  private static final String END = " *(?:\"|&&|;|\\|)";

  @Override
  public String mayRun() {
    return permissions.description();
  }

  /** It exits with the low byte of an HTTP status, or with 41 if it has no login. */
  @Override
  public long httpStatus(int exitStatus) {
    return exitStatus == 41 ? 401 : exitStatus > 144 ? exitStatus + 256 : 0;
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said)
      throws IOException {
    // It is headless only with -p, whose text it puts after the prompt on stdin.
    String last =
        "Read the files in " + exchange + " with `cat`, since read_file refuses what git ignores.";
    List<String> words = new ArrayList<>(List.of("-p", last, "-o", "stream-json", "--skip-trust"));
    // It refuses a second choice of mode.
    if (spec.args().stream().noneMatch(word -> word.matches("-y|--yolo|--approval-mode(=.*)?"))) {
      words.add("--approval-mode=auto_edit");
    }
    words.add(
        "--policy=" + Files.writeString(exchange.resolve("policy.toml"), policy(launch.folder())));
    // Any --policy hides the user's own policies, which may forbid things.
    Map<String, String> variables = launch.variables();
    String home =
        variables.getOrDefault(
            "GEMINI_CLI_HOME", variables.getOrDefault("HOME", System.getProperty("user.home")));
    Path own = Path.of(home, ".gemini", "policies");
    if (Files.isDirectory(own)) {
      words.add("--policy=" + own);
    }
    words.addAll(spec.arguments("--model"));
    Map<String, Fields> calls = new HashMap<>();
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        Lines.ofJson(line -> read(line, calls, said)),
        Lines.ofText(line -> readError(line, said)));
  }

  /** The last rule that fits decides. The priorities are low, so that the user's own rules win. */
  private String policy(Path workspace) {
    String onFiles = "(?:" + String.join("|", Permissions.ON_FILES) + ")";
    String inside = " " + QUOTE + literal(workspace + "/") + "[\\pL\\d_.*/-]*" + QUOTE;
    StringBuilder rules =
        new StringBuilder()
            .append(rule(0, "allow", onFiles + "(?: |" + END + ")"))
            .append(rule(1, "deny", onFiles + SAME_COMMAND + "[ =,{]" + QUOTE + "/"))
            .append(rule(2, "allow", onFiles + "[ \\w-]*" + inside + "(?:" + inside + "|)" + END))
            .append(rule(3, "deny", onFiles + SAME_COMMAND + "(?:\\.\\.|[$~])|cd" + END));
    for (String pattern : permissions.patterns()) {
      String regex =
          Stream.of(pattern.replaceFirst(" \\*$", "").split("\\*", -1))
              .map(Gemini::literal)
              .collect(Collectors.joining(ANY_TEXT));
      rules.append(rule(4, "allow", regex + (pattern.endsWith(" *") ? "(?: |" + END + ")" : END)));
      if (pattern.contains("$(")) {
        rules.append("allowCommandSubstitution = true\n");
      }
      if (pattern.endsWith(" *")) {
        rules.append(rule(5, "allow", regex + JOINING_STDERR)).append("allowRedirection = true\n");
      }
    }
    return rules.toString();
  }

  private static String rule(int priority, String decision, String regex) {
    return """
        [[rule]]
        toolName = "run_shell_command"
        priority = %s
        decision = "%s"
        commandRegex = %s
        """
        .formatted(priority, decision, Json.compact(regex));
  }

  private static String literal(String text) {
    String json = Json.compact(text);
    return json.substring(1, json.length() - 1).replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0");
  }

  private static void read(Fields line, Map<String, Fields> calls, Transcript said) {
    switch (line.string("type")) {
      case "init" -> said.name(line, "session_id");
      case "tool_use" -> {
        said.progressed();
        said.words("");
        calls.put(line.string("tool_id"), line);
        said.narrative()
            .calls(line.string("tool_id"), line.string("tool_name"), line.at("parameters"));
      }
      case "tool_result" -> {
        Fields call = calls.remove(line.string("tool_id"));
        boolean isDenied = "policy_violation".equals(line.at("error").optional("type"));
        said.narrative()
            .ends(line.string("tool_id"), line.has("error") && !isDenied, line.optional("output"));
        if (call != null && isDenied) {
          said.denied(call.string("tool_name"), call.at("parameters"));
        }
      }
      case "message" -> {
        if ("assistant".equals(line.optional("role"))) {
          said.progressed();
          said.continues(Objects.toString(line.optional("content"), ""));
        }
      }
      case "error" -> {
        said.words((said.words() + "\n" + line.string("message")).strip());
        said.narrative().trouble("Error", line.string("message"));
      }
      case "result" -> {
        said.error(line.at("error").optionalString("message"), 0);
        Fields stats = line.at("stats");
        long input = count(stats, "input_tokens");
        long cached = count(stats, "cached");
        // Only the total counts its thoughts.
        said.tokens(
            Math.max(0, input - cached),
            cached,
            Math.max(count(stats, "output_tokens"), count(stats, "total_tokens") - input));
      }
      default -> {}
    }
  }

  private static void readError(String line, Transcript said) {
    if (line.matches("Attempt \\d+ failed.*Retrying.*")) {
      said.retrying(line, 0);
    } else if (line.startsWith("Unknown argument")) {
      said.error(line, 0);
    }
  }
}
