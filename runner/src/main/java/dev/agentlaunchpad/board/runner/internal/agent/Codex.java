package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;
import static dev.agentlaunchpad.board.runner.internal.agent.Lines.part;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Codex. It runs every command in its sandbox, and asks about none. */
record Codex(AgentSpec spec, boolean hasSandbox) implements Dialect {
  private static final String NETWORK = "sandbox_workspace_write.network_access=true";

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
        Fields item = part(line, "item");
        if (!"error".equals(item.optional("type"))) {
          said.progressed();
        }
        if ("agent_message".equals(item.optional("type"))) {
          said.words(item.string("text"));
        } else if ("declined".equals(item.optional("status"))) {
          said.denied(item.string("type"), item);
        }
      }
      case "turn.completed" -> {
        Fields usage = part(line, "usage");
        long cached = count(usage, "cached_input_tokens");
        said.progressed();
        said.tokens(
            Math.max(0, count(usage, "input_tokens") - cached),
            cached,
            count(usage, "output_tokens"));
      }
      case "turn.failed" -> said.error(part(line, "error").string("message"), 0);
      default -> {}
    }
  }
}
