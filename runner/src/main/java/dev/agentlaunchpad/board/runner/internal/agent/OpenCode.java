package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.count;
import static dev.agentlaunchpad.board.runner.internal.agent.JsonLines.part;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

record OpenCode(AgentSpec spec) implements Dialect {
  @Override
  public String mayRun() {
    return "what its own settings allow";
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words = new ArrayList<>(List.of("run", "--format", "json"));
    words.addAll(spec.arguments("--model"));
    return new Conversation(
        launch.withArguments(words),
        Child.Input.of(prompt),
        new JsonLines(line -> read(line, said)));
  }

  private static void read(Fields line, Transcript said) {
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
}
