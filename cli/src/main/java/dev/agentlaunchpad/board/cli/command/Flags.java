package dev.agentlaunchpad.board.cli.command;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.ValueType;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Param;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An operation's parameters as a command line takes them. */
public final class Flags {
  private record Entry(Param param, Parameter flag) {}

  private final Map<String, Entry> byName = new LinkedHashMap<>();

  public Flags(List<Param> params) {
    for (Param param : params) {
      if (!param.flag().usage().isEmpty()) {
        byName.put(param.name(), new Entry(param, of(param)));
      }
    }
  }

  public static Parameter of(Param param) {
    String usage = param.flag().usage();
    String help = param.flag().help();
    if (!param.choices().isEmpty()) {
      help += " One of: " + String.join(", ", Wire.words(param.choices())) + ".";
    }
    if (usage.startsWith("[")) {
      return Parameter.optionalArgument(usage.substring(1, usage.length() - 1), help);
    }
    if (usage.endsWith("...")) {
      return Parameter.anyArguments(usage.substring(0, usage.length() - 3), help);
    }
    if (!usage.startsWith("--")) {
      return Parameter.argument(usage, help);
    }
    String[] words = usage.split(" ", 2);
    return switch (param.type()) {
      case BOOLEAN -> Parameter.flag(usage, help);
      case NAMES, PATHS, GLOBS, OBJECTS -> Parameter.repeated(words[0], words[1], help);
      default ->
          Parameter.option(words[0], words[1], param.isRequired() ? help + " Required." : help);
    };
  }

  public List<Parameter> parameters() {
    List<Parameter> parameters = new ArrayList<>();
    for (Entry entry : byName.values()) {
      parameters.add(entry.flag);
    }
    return parameters;
  }

  public Parameter get(String name) {
    return requireNonNull(byName.get(name), name).flag;
  }

  void remove(String name) {
    byName.remove(name);
  }

  /** The values given, by parameter. A missing or malformed one is wrong usage. */
  public Map<String, Object> read(Call call) {
    Map<String, Object> values = new LinkedHashMap<>();
    Arguments arguments = call.arguments();
    for (Entry entry : byName.values()) {
      Param param = entry.param;
      if (param.flag().usage().equals("ID")
          || (param.isRequired() && param.type() != ValueType.NAMES)) {
        arguments.required(entry.flag);
      }
      if (param.name().equals("evidence")) {
        values.put(
            "evidence", EvidenceFlag.evidence(call, entry.flag, (String) values.get("task_id")));
      } else if (arguments.has(entry.flag) || param.isRequired()) {
        values.put(param.name(), value(param, entry.flag, arguments));
      }
    }
    if (values.containsKey("task_ids")) {
      List<Object> ids = new ArrayList<>(arguments.all(get("task_ids")));
      ids.add(0, requireNonNull(values.remove("task_id")));
      values.put("task_ids", ids);
    }
    return values;
  }

  private static Object value(Param param, Parameter flag, Arguments arguments) {
    if (param.name().equals("limit")) {
      return arguments.integer(flag, 1, PageRequest.MAX_LIMIT, PageRequest.DEFAULT_LIMIT);
    }
    // The library checks a task's fields, so a bad one is a refusal as it is in a tasks file.
    if (!param.choices().isEmpty() && TaskField.find(param.name()) == null) {
      return Wire.word(
          requireNonNull(arguments.optionalWord(flag, param.choices().get(0).getDeclaringClass())));
    }
    return switch (param.type()) {
      case BOOLEAN -> arguments.flag(flag);
      case TIME -> requireNonNull(arguments.read(flag, Loose::time)).toString();
      case PATH -> arguments.path(flag).toString();
      case NAMES -> arguments.names(flag);
      case PATHS ->
          arguments.all(flag).stream()
              .map(path -> arguments.resolve(flag, path).toString())
              .toList();
      case GLOBS ->
          arguments.all(flag).stream()
              .flatMap(glob -> Loose.paths(param.name(), glob).stream())
              .toList();
      case OBJECTS -> arguments.all(flag);
      case STRING, INTEGER, NUMBER, OBJECT ->
          param.flag().usage().endsWith("...")
              ? String.join(" ", arguments.all(flag))
              : requireNonNull(arguments.optional(flag));
    };
  }

  /** The refusal, with the flag in place of the parameter that it is about. */
  public BoardException respell(BoardException refusal) {
    if (!byName.containsKey(refusal.parameter())) {
      return refusal;
    }
    String message = refusal.message(name -> byName.containsKey(name) ? get(name).name() : name);
    return new BoardException(refusal.code(), message, refusal);
  }
}
