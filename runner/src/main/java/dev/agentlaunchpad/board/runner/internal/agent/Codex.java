package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.count;
import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.part;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

record Codex(AgentSpec spec) implements Dialect {
  @Override
  public String mayRun() {
    return "any command inside its sandbox";
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words = new ArrayList<>(List.of("exec", "--json", "-s", "workspace-write"));
    words.addAll(spec.arguments("--model"));
    words.add("-");
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        new JsonLines(line -> read(line, said)));
  }

  private static void read(Fields line, Transcript said) {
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

  private static void countWithCached(Fields usage, String cachedKey, Transcript said) {
    long cached = count(usage, cachedKey);
    said.tokens(
        Math.max(0, usage.integer("input_tokens", 0, Long.MAX_VALUE) - cached),
        cached,
        count(usage, "output_tokens"));
  }
}
