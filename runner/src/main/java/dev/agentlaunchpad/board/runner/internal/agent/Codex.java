package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Codex. It runs every command in its sandbox, and asks about none. */
record Codex(AgentSpec spec, boolean hasSandbox) implements AgentDialect {
  private static final String NETWORK = "sandbox_workspace_write.network_access=true";
  private static final Pattern IN_SHELL = Pattern.compile("(?s)^\\S*sh -l?c (['\"]?)(.*)\\1$");

  static Codex of(AgentSpec spec, Launch program) {
    Launch probe = program.withArguments(List.of("sandbox", "--", "true"));
    return new Codex(spec, Probe.output(probe.words(), probe.variables()).isPresent());
  }

  @Override
  public String mayRun() {
    return "any command inside its sandbox, where .git is read-only";
  }

  @Override
  public String advice() {
    if (!hasSandbox) {
      return "But `codex sandbox -- true` fails on this machine, so its commands may too.";
    }
    return spec.args().contains(NETWORK)
        ? ""
        : "For tests that listen on loopback, give it the arguments `-c " + NETWORK + "`.";
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words = new ArrayList<>(List.of("exec", "--json"));
    // Codex refuses a second choice of sandbox.
    if (spec.args().stream().noneMatch(word -> word.matches("-s|--sandbox(=.*)?"))) {
      words.addAll(List.of("-s", "workspace-write"));
    }
    words.addAll(spec.arguments("--model"));
    words.add("-");
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        Lines.ofJson(line -> read(line, said)));
  }

  private static void read(Fields line, Transcript said) {
    switch (line.string("type")) {
      case "thread.started" -> said.name(line, "thread_id");
      case "error" -> said.retrying(line.string("message"), 0);
      case "item.started", "item.completed" -> {
        Fields item = line.at("item");
        if (!"error".equals(item.optional("type"))) {
          said.progressed();
        }
        if ("agent_message".equals(item.optional("type"))) {
          said.says(item.string("text"));
        } else {
          narrate(item, line.string("type").equals("item.completed"), said);
        }
      }
      case "turn.completed" -> {
        Fields usage = line.at("usage");
        long cached = count(usage, "cached_input_tokens");
        said.progressed();
        said.tokens(
            Math.max(0, count(usage, "input_tokens") - cached),
            cached,
            count(usage, "output_tokens"));
      }
      case "turn.failed" -> said.error(line.at("error").string("message"), 0);
      default -> {}
    }
  }

  private static void narrate(Fields item, boolean hasEnded, Transcript said) {
    Narrative told = said.narrative();
    String id = String.valueOf(item.optional("id"));
    String type = item.string("type");
    switch (type) {
      case "command_execution" ->
          told.calls(id, type, IN_SHELL.matcher(item.string("command")).replaceFirst("$2"));
      case "file_change" -> {
        List<Fields> files = item.objects("changes", Fields::of);
        String paths = files.stream().map(file -> file.string("path")).collect(joining(" "));
        told.calls(id, files.size() == 1 ? files.get(0).string("kind") : "update", paths);
      }
      case "mcp_tool_call" -> told.calls(id, item.string("tool"), "");
      case "web_search" -> told.calls(id, type, item);
      case "error" -> told.trouble("Error", item.string("message"));
      default -> {}
    }
    if ("declined".equals(item.optional("status"))) {
      said.denied(type, item);
    }
    if (hasEnded) {
      told.ends(id, "failed".equals(item.optional("status")), item.optional("aggregated_output"));
    }
  }
}
