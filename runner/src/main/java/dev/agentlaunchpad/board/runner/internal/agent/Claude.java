package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Claude Code. Its sandbox is turned on where it works. The model may ask to leave the sandbox, as
 * a check that needs the network has to, and that is granted for the allowed commands alone.
 */
record Claude(AgentSpec spec, Permissions permissions, boolean hasSandbox) implements AgentDialect {
  private static final List<List<String>> SANDBOX_PROBES =
      System.getProperty("os.name").startsWith("Mac")
          ? List.of(List.of("sandbox-exec", "-p", "(version 1)(allow default)", "true"))
          : List.of(
              List.of("socat", "-V"),
              List.of(
                  "bwrap --unshare-all --ro-bind / / --dev /dev --proc /proc true".split(" ", -1)));

  static Claude of(AgentSpec spec, Permissions permissions, Map<String, String> variables) {
    // The operator's --settings take the place of ours.
    boolean hasSandbox =
        spec.args().stream().noneMatch(word -> word.startsWith("--settings"))
            && SANDBOX_PROBES.stream()
                .allMatch(probe -> Probe.output(probe, variables).isPresent());
    return new Claude(spec, permissions, hasSandbox);
  }

  @Override
  public String mayRun() {
    return (hasSandbox ? "any command inside its sandbox, and outside it " : "")
        + permissions.description();
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "-p",
                "--output-format",
                "stream-json",
                "--verbose",
                "--permission-mode",
                "acceptEdits"));
    words.add("--settings=" + Json.compact(settings()));
    Set<String> patterns = new LinkedHashSet<>(permissions.patterns());
    // A last * is optional for Claude only if it is the only one.
    permissions.patterns().stream()
        .filter(pattern -> pattern.matches(".*\\*.* \\*"))
        .forEach(pattern -> patterns.add(pattern.substring(0, pattern.length() - 2)));
    // Claude itself keeps these commands to the workspace.
    Permissions.ON_FILES.forEach(program -> patterns.add(program + " *"));
    for (String pattern : patterns) {
      words.add("--allowedTools=Bash(" + pattern.replaceAll("[()\\\\]", "\\\\$0") + ")");
    }
    words.addAll(spec.arguments("--model"));
    Set<String> counted = new HashSet<>();
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        Lines.ofJson(line -> read(line, counted, said)));
  }

  private Map<String, Object> settings() {
    // The runner speaks to the board for the agent, so the project's Taskboard server has no use.
    Map<String, Object> settings = Json.object("disabledMcpjsonServers", List.of("taskboard"));
    if (hasSandbox) {
      settings.put(
          "sandbox",
          Json.object(
              "enabled",
              true,
              "autoAllowBashIfSandboxed",
              true,
              "network",
              Map.of("allowLocalBinding", true)));
    }
    return settings;
  }

  private static void read(Fields line, Set<String> counted, Transcript said) {
    switch (line.string("type")) {
      case "system" -> {
        said.name(line, "session_id");
        if ("api_retry".equals(line.optional("subtype"))) {
          said.retrying(String.valueOf(line.optional("error")), count(line, "error_status"));
          said.sleeping(
              Duration.ofMillis(
                  line.optional("retry_delay_ms") instanceof Number delay ? delay.longValue() : 0));
        }
      }
      case "rate_limit_event" -> {
        Fields limit = line.at("rate_limit_info");
        if ("rejected".equals(limit.optional("status")) && limit.has("resetsAt")) {
          said.resetsAt(
              Instant.ofEpochSecond(limit.integer("resetsAt", 0, Instant.MAX.getEpochSecond())));
        }
      }
      case "assistant" -> {
        said.finished(false);
        said.progressed();
        said.errorCode(line.optionalString("error"));
        // Each block of a message has a line, and each line has the message's usage.
        Fields message = line.at("message");
        if (counted.add(message.string("id"))) {
          addTokens(message, said);
        }
        narrate(message, said.narrative());
      }
      case "user" -> {
        said.finished(false);
        narrate(line.at("message"), said.narrative());
      }
      case "result" -> readResult(line, said);
      default -> {}
    }
  }

  private static void narrate(Fields message, Narrative told) {
    for (Fields block : message.objects("content", Fields::of)) {
      switch (block.string("type")) {
        case "text" -> {
          // The other side's text is a prompt, such as a subagent's.
          if (!"user".equals(message.optional("role"))) {
            told.says(block.string("text"));
          }
        }
        case "tool_use" -> told.calls(block.string("id"), block.string("name"), block.at("input"));
        case "tool_result" ->
            told.ends(
                block.string("tool_use_id"), block.flag("is_error"), block.optional("content"));
        default -> {}
      }
    }
  }

  private static void readResult(Fields line, Transcript said) {
    String words =
        requireNonNullElse(
            line.optionalString("result"), String.join("\n", line.strings("errors")));
    said.words(words);
    said.name(line, "session_id");
    // These are totals, and a run with background work ends in several such lines.
    said.resetUsage();
    addTokens(line, said);
    said.cost(line.optional("total_cost_usd"));
    said.error(line.flag("is_error") ? words : null, count(line, "api_error_status"));
    said.finished(true);
    for (Fields denial : line.objects("permission_denials", Fields::of)) {
      said.denied(denial.string("tool_name"), denial.at("tool_input"));
    }
  }

  private static void addTokens(Fields owner, Transcript said) {
    Fields usage = owner.at("usage");
    said.tokens(
        count(usage, "input_tokens") + count(usage, "cache_creation_input_tokens"),
        count(usage, "cache_read_input_tokens"),
        count(usage, "output_tokens"));
  }
}
