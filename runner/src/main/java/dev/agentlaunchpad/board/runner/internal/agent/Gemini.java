package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.count;
import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.part;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

record Gemini(AgentSpec spec, Permissions permissions) implements Dialect {
  @Override
  public String mayRun() {
    return permissions.description();
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "-p",
                "Begin.",
                "-o",
                "stream-json",
                "--skip-trust",
                "--approval-mode",
                "auto_edit"));
    permissions
        .patterns()
        .forEach(
            pattern ->
                words.add("--allowed-tools=run_shell_command(" + pattern.replace(" *", "") + ")"));
    words.addAll(spec.arguments("--model"));
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        new JsonLines(line -> read(line, said)));
  }

  private static void read(Fields line, Transcript said) {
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

  private static void countWithCached(Fields usage, String cachedKey, Transcript said) {
    long cached = count(usage, cachedKey);
    said.tokens(
        Math.max(0, usage.integer("input_tokens", 0, Long.MAX_VALUE) - cached),
        cached,
        count(usage, "output_tokens"));
  }
}
