package dev.agentlaunchpad.board.runner.internal.agent;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.process.Child;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * OpenCode, in versions 1 and 2. It has no sandbox, and keeps the permissions of its own settings.
 */
record OpenCode(AgentSpec spec, boolean isFirstVersion) implements AgentDialect {
  private static final String CONFIG = "OPENCODE_CONFIG_CONTENT";
  private static final Pattern LATER_VERSION =
      Pattern.compile("(?m)^(opencode )?v?([2-9]|\\d\\d+)\\.\\d");
  private static final Pattern DENIAL =
      Pattern.compile(
          "(?i)rejected permission|specified a rule|permission denied: |permission.{0,20}(rejected|declined)");
  private static final Pattern LOGGED_ERROR =
      Pattern.compile("level=ERROR .*?(small=false.*)?error=\"((?:[^\"\\\\]|\\\\.)*+)\"");

  static OpenCode of(AgentSpec spec, Launch program) {
    Launch probe = program.withArguments(List.of("--version"));
    return new OpenCode(
        spec,
        Probe.output(probe.words(), probe.variables())
            .filter(LATER_VERSION.asPredicate())
            .isEmpty());
  }

  @Override
  public String mayRun() {
    return "what its own settings allow, which by default is any command, with no sandbox";
  }

  @Override
  public Conversation open(Launch launch, String prompt, Path exchange, Transcript said) {
    List<String> words = new ArrayList<>(List.of("run", "--format", "json"));
    if (isFirstVersion) {
      // Only its log tells that it waits for its provider.
      words.addAll(List.of("--print-logs", "--log-level", "ERROR"));
    } else if (spec.args().stream().noneMatch(word -> word.startsWith("--server"))) {
      // Its shared server would outlive a time limit, or die with another job.
      words.add("--standalone");
    }
    words.addAll(spec.arguments("--model"));
    AtomicBoolean isInStep = new AtomicBoolean();
    return new Conversation(
        (isFirstVersion ? carryingOn(launch) : launch).withArguments(words),
        Child.Input.of(prompt),
        Lines.ofJson(line -> read(line, isInStep, said)),
        Lines.ofText(line -> readLog(line, said)));
  }

  /** By default it stops at the first thing that it is denied. */
  private static Launch carryingOn(Launch launch) {
    try {
      Map<String, Object> config =
          new LinkedHashMap<>(
              Loose.object(CONFIG, JsonTree.parse(launch.variables().getOrDefault(CONFIG, "{}"))));
      config.putIfAbsent("experimental", Map.of("continue_loop_on_deny", true));
      return launch.with(CONFIG, Json.compact(config));
    } catch (BoardException e) {
      // OpenCode also takes JSON with comments.
      return launch;
    }
  }

  private static void read(Fields line, AtomicBoolean isInStep, Transcript said) {
    said.name(line, "sessionID");
    Fields part = line.at("part");
    switch (line.string("type")) {
      case "text" -> said.says(part.string("text"));
      case "step_start" -> {
        // Version 2 shows a failed request only by starting the step again.
        if (isInStep.getAndSet(true)) {
          said.retrying("It keeps repeating a request that fails.", 0);
        } else {
          said.progressed();
        }
      }
      case "tool_use" -> {
        said.progressed();
        readCall(part.string("tool"), part.at("state"), said);
      }
      case "step_finish" -> {
        isInStep.set(false);
        said.progressed();
        Fields tokens = part.at("tokens");
        Fields cache = tokens.at("cache");
        said.tokens(
            count(tokens, "input") + count(cache, "write"),
            count(cache, "read"),
            count(tokens, "output") + count(tokens, "reasoning"));
        said.cost(part.optional("cost"));
      }
      case "error" -> {
        Fields error = line.at("error");
        Fields data = error.at("data");
        if (!error.has("name")) {
          said.error(
              error.optionalString("type") + ": " + error.optionalString("message"),
              count(error, "status"));
        } else {
          said.error(
              error.string("name") + ": " + data.optionalString("message"),
              count(data, "statusCode"));
        }
      }
      default -> {}
    }
  }

  /** It tells of a call only once that has ended. */
  private static void readCall(String tool, Fields state, Transcript said) {
    Fields input = state.at("input");
    Object error = state.optional("error");
    boolean isDenied = error instanceof String text && DENIAL.matcher(text).find();
    // Version 2 has a command's status one level further down.
    Fields facts = state.at("metadata");
    Object exit = (facts.has("metadata") ? facts.at("metadata") : facts).optional("exit");
    boolean hasFailed = error != null || (exit instanceof Number status && status.intValue() != 0);
    said.narrative().calls(tool, tool, input);
    said.narrative()
        .ends(tool, hasFailed && !isDenied, error != null ? error : state.optional("output"));
    if (isDenied) {
      // The tool is named even for a command, since --allow does not reach OpenCode.
      said.denied(Transcript.call(tool, input));
    }
  }

  private static void readLog(String line, Transcript said) {
    Matcher logged = LOGGED_ERROR.matcher(line);
    if (!logged.find()) {
      return;
    }
    if (logged.group(1) != null) {
      said.retrying(logged.group(2), 0);
      said.sleeping(null);
    } else if (line.contains(" message=failed ref=")) {
      said.errorCode(logged.group(2));
    }
  }
}
