package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.count;
import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.part;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

record Claude(AgentSpec spec, Permissions permissions) implements Dialect {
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
                "--output-format",
                "stream-json",
                "--verbose",
                "--permission-mode",
                "acceptEdits"));
    permissions.patterns().forEach(pattern -> words.add("--allowedTools=Bash(" + pattern + ")"));
    words.addAll(spec.arguments("--model"));
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        new JsonLines(line -> read(line, said)));
  }

  private static void read(Fields line, Transcript said) {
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
}
