package dev.agentlaunchpad.board.runner;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Lineup;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentSpec;
import dev.agentlaunchpad.board.runner.internal.agent.Permissions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the definitions under {@code agents}, and finds the programs that a run's options name. */
final class NamedAgents {
  private static final List<String> PARTS =
      List.of("with", "command", "acp", "model", "args", "capabilities");
  private static final List<String> BUILT_IN = Wire.words(AgentSpec.Kind.BUILT_IN);

  private final RunOptions options;
  private final Path folder;
  private final Map<String, String> environment;
  private final Permissions permissions;

  /** An agent that has several roles is one program, so that one pause covers them all. */
  private final Map<AgentSpec, AgentProgram> programs = new HashMap<>();

  private NamedAgents(RunOptions options, Path folder, Map<String, String> environment) {
    this.options = options;
    this.folder = folder;
    this.environment = environment;
    this.permissions = Permissions.of(options.get(RunOption.CHECK), options.list(RunOption.ALLOW));
  }

  static Lineup choose(RunOptions options, Path folder, Map<String, String> environment) {
    NamedAgents agents = new NamedAgents(options, folder, environment);
    boolean hasJobs = options.value(RunOption.JOBS) > 0;
    return new Lineup(
        hasJobs ? agents.first() : List.of(),
        hasJobs ? agents.named(RunOption.RETRY_WITH, List.of()) : List.of(),
        agents.reviewer(),
        options.get(RunOption.CAPABILITY));
  }

  static Lineup chooseForPlan(RunOptions options, Path folder, Map<String, String> environment) {
    return new Lineup(new NamedAgents(options, folder, environment).first(), List.of(), null, null);
  }

  static Map<String, Map<String, ?>> read(String option, Object value) {
    Map<String, Map<String, ?>> agents = new LinkedHashMap<>();
    Loose.object(option, value).forEach((name, agent) -> agents.put(name, definition(name, agent)));
    return agents;
  }

  /** Checks one agent's definition, and gives it with each value in its one form. */
  static Map<String, ?> definition(String name, @Nullable Object agent) {
    if (!name.matches("[^\\s:,]+")) {
      throw Checks.invalid(
          "an agent's name has no space, colon or comma, as \"" + name + "\" does.");
    }
    if (!(agent instanceof Map<?, ?>)) {
      throw Loose.wrongType(name, "a definition such as {with: claude, model: opus}", agent);
    }
    Map<String, Object> parts = new LinkedHashMap<>();
    Loose.object(name, agent)
        .forEach(
            (key, value) -> {
              if (value != null) {
                parts.put(key, part(key, value));
              }
            });
    parts.values().removeIf(List.of()::equals);
    boolean isBuiltIn = parts.containsKey("with") || BUILT_IN.contains(name);
    if (parts.containsKey("acp")
        ? parts.containsKey("with") || parts.containsKey("command")
        : !isBuiltIn && !parts.containsKey("command")) {
      throw Checks.invalid("the agent " + name + " needs one of with, command and acp.");
    }
    return parts;
  }

  static Object part(String key, Object value) {
    return switch (key) {
      case "with" -> {
        String with = OptionValues.text(key, value);
        if (!BUILT_IN.contains(with.split(":", 2)[0])) {
          throw Checks.invalid(OptionValues.unknown(with, "built-in agent", BUILT_IN));
        }
        yield with;
      }
      case "model" -> OptionValues.text(key, value);
      case "command", "acp", "args" -> OptionValues.words(key, value);
      case "capabilities" -> OptionValues.names(key, value);
      default -> throw Checks.invalid(OptionValues.unknown(key, "part of an agent", PARTS));
    };
  }

  private List<AgentProgram> first() {
    List<String> words = options.list(RunOption.COMMAND);
    int count = options.list(RunOption.WITH).size();
    if (count > 1 && !words.isEmpty()) {
      throw Options.refusal(
          Options.named("with"),
          " names several agents, so give each its own args under agents in taskboard.yaml.");
    }
    if (count > 0) {
      return named(RunOption.WITH, words);
    }
    if (words.isEmpty()) {
      throw Options.refusal(
          "Name the agent: a known one by ",
          Options.named("with"),
          ", or any program by ",
          Options.named("command"),
          ".");
    }
    return List.of(program(AgentSpec.command(words), RunOption.COMMAND));
  }

  private @Nullable AgentProgram reviewer() {
    String line = options.get(RunOption.REVIEWER_COMMAND);
    if (line != null) {
      Path start = options.base(RunOption.REVIEWER_COMMAND, folder);
      return program(AgentSpec.shell(line, start), RunOption.REVIEWER_COMMAND);
    }
    String name = options.get(RunOption.REVIEWER);
    return name == null
        ? null
        : program(spec(RunOption.REVIEWER, name, List.of()), RunOption.AGENTS);
  }

  private List<AgentProgram> named(RunOption<List<String>> option, List<String> moreArgs) {
    return options.list(option).stream()
        .map(name -> program(spec(option, name, moreArgs), RunOption.AGENTS))
        .toList();
  }

  private AgentProgram program(AgentSpec spec, RunOption<?> source) {
    return programs.computeIfAbsent(
        spec,
        unused -> AgentProgram.of(spec, permissions, options.base(source, folder), environment));
  }

  /** Takes {@code NAME} or {@code NAME:MODEL}. */
  private AgentSpec spec(RunOption<?> option, String typed, List<String> moreArgs) {
    Map<String, Map<String, ?>> defined = options.map(RunOption.AGENTS);
    Set<String> known = new LinkedHashSet<>(BUILT_IN);
    known.addAll(defined.keySet());
    String start = typed.split(":", 2)[0].strip();
    String name =
        known.contains(start)
            ? start
            : known.stream()
                .filter(other -> Loose.fold(other).equals(Loose.fold(start)))
                .findFirst()
                .orElseThrow(
                    () ->
                        Checks.invalid(
                            option.call(), ": " + OptionValues.unknown(start, "agent", known)));
    Fields parts = Fields.of(defined.getOrDefault(name, Map.of()));
    String with = requireNonNullElse(parts.optionalString("with"), name);
    String program = with.split(":", 2)[0];
    AgentSpec.Kind kind =
        parts.has("acp")
            ? AgentSpec.Kind.ACP
            : BUILT_IN.contains(program)
                ? AgentSpec.Kind.BUILT_IN.get(BUILT_IN.indexOf(program))
                : AgentSpec.Kind.COMMAND;
    String model =
        Stream.of(model(typed), parts.optionalString("model"), model(with))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (model != null && kind == AgentSpec.Kind.COMMAND) {
      throw Checks.invalid(
          option.call(), ": " + name + " is your own program, so give its model among its args.");
    }
    return new AgentSpec(
        model(typed) == null ? name : name + ":" + model,
        kind,
        parts.strings(parts.has("acp") ? "acp" : "command"),
        model,
        Stream.concat(parts.strings("args").stream(), moreArgs.stream()).toList(),
        parts.strings("capabilities"));
  }

  private static @Nullable String model(String typed) {
    String[] parts = typed.split(":", 2);
    return parts.length < 2 || parts[1].isBlank() ? null : parts[1].strip();
  }
}
