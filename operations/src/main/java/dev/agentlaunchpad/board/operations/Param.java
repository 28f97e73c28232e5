package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static dev.agentlaunchpad.board.internal.Json.withAny;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.ValueType;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of an operation, or one field of an object inside a parameter.
 *
 * @param choices the only values allowed; empty for any
 * @param fields the fields of each entry of a list of objects
 * @param flag null to derive it from the name and the type
 */
public record Param(
    String name,
    ValueType type,
    boolean isRequired,
    String description,
    List<Enum<?>> choices,
    List<Param> fields,
    @Nullable Flag flag) {
  static final Param TASK_ID = string("task_id", "The task's id.").required().as("ID", "The task.");
  public static final Param AGENT_ID =
      string("agent_id", "Your own name.").required().withoutFlag();
  public static final Param OPTIONAL_AGENT_ID = string("agent_id", "Only for a subagent.");
  public static final Param ACTOR =
      string("agent_id", "Your own name, for the event log.").withoutFlag();

  /** For a host to add to an operation on one task, so that its planner expects this revision. */
  public static final Param EXPECTED_REVISION =
      string("expected_revision", "Of the task as you read it; refuses a changed one.");

  /**
   * How a command takes a parameter.
   *
   * @param usage {@code --name}, {@code --name LABEL}, {@code LABEL}, {@code [LABEL]} or {@code
   *     LABEL...}; empty if a command has no flag of its own for it
   */
  public record Flag(String usage, String help) {}

  static Param of(String name, ValueType type, String description) {
    return new Param(name, type, false, description, List.of(), List.of(), null);
  }

  public static Param of(TaskField field) {
    List<Param> fields =
        field == TaskField.CRITERIA
            ? List.of(
                string("id", "Default: c1, c2 and so on."),
                string("text", "What has to hold.").required())
            : List.of();
    return new Param(field.key(), field.type(), false, field.help(), field.choices(), fields, null)
        .as(field.flag());
  }

  static Param string(String name, String description) {
    return of(name, ValueType.STRING, description);
  }

  static Param integer(String name, String description) {
    return of(name, ValueType.INTEGER, description);
  }

  static Param number(String name, String description) {
    return of(name, ValueType.NUMBER, description);
  }

  static Param flag(String name, String description) {
    return of(name, ValueType.BOOLEAN, description);
  }

  static Param strings(String name, String description) {
    return of(name, ValueType.NAMES, description);
  }

  static Param word(String name, Enum<?>[] constants, String description) {
    return new Param(
        name, ValueType.STRING, false, description, List.of(constants), List.of(), null);
  }

  static Param objects(String name, String description, List<Param> fields) {
    return new Param(name, ValueType.OBJECTS, false, description, List.of(), fields, null);
  }

  Param required() {
    return new Param(name, type, true, description, choices, fields, flag);
  }

  Param as(String usage) {
    return as(usage, description);
  }

  Param as(String usage, String help) {
    return new Param(name, type, isRequired, description, choices, fields, new Flag(usage, help));
  }

  Param withoutFlag() {
    return as("");
  }

  @Override
  public Flag flag() {
    if (flag != null) {
      return flag;
    }
    String label =
        switch (type) {
          case BOOLEAN -> "";
          case INTEGER -> " N";
          case TIME -> " TIME";
          default -> choices.isEmpty() ? " TEXT" : " " + name.toUpperCase(Locale.ROOT);
        };
    return new Flag("--" + name.replace('_', '-') + label, description);
  }

  /** A JSON Schema with no references or unions, which some clients refuse. */
  public static Map<String, Object> schemaOf(List<Param> parameters) {
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Param parameter : parameters) {
      properties.put(parameter.name, parameter.schema());
      if (parameter.isRequired) {
        required.add(parameter.name);
      }
    }
    return withAny(object("type", "object", "properties", properties), "required", required);
  }

  private Object schema() {
    Map<String, Object> schema =
        switch (type) {
          case NAMES, PATHS, GLOBS -> object("type", "array", "items", object("type", "string"));
          case OBJECTS -> object("type", "array", "items", schemaOf(fields));
          case STRING, TIME, PATH -> object("type", "string");
          case INTEGER, NUMBER, BOOLEAN, OBJECT -> object("type", Wire.word(type));
        };
    if (!choices.isEmpty()) {
      schema.put("enum", Wire.words(choices));
    }
    schema.put("description", description);
    return schema;
  }

  /** The arguments, with each list that a client sent as JSON inside a string read as a list. */
  static Map<String, ?> unquote(List<Param> parameters, Map<String, ?> arguments) {
    Map<String, Object> unquoted = new LinkedHashMap<>(arguments);
    for (Param parameter : parameters) {
      Object value = arguments.get(parameter.name);
      if (value != null) {
        unquoted.put(parameter.name, parameter.unquote(value));
      }
    }
    return unquoted;
  }

  private @Nullable Object unquote(Object value) {
    if (type == ValueType.STRING || type == ValueType.TIME || type == ValueType.PATH) {
      return value;
    }
    if (value.equals("null")) {
      return null;
    }
    return switch (type) {
      case NAMES, PATHS, GLOBS -> parseIfJson(value);
      case OBJECTS -> value.equals("") ? value : unquoteEntries(Loose.list(parseIfJson(value)));
      default -> value;
    };
  }

  private List<@Nullable Object> unquoteEntries(List<?> entries) {
    List<@Nullable Object> unquoted = new ArrayList<>();
    for (Object entry : entries) {
      Object value = entry == null ? null : parseIfJson(entry);
      unquoted.add(value instanceof Map<?, ?> ? unquote(fields, Loose.object(name, value)) : value);
    }
    return unquoted;
  }

  /** Text such as the glob {@code [ab]*.c} only starts like a list, and stays as it is. */
  private Object parseIfJson(Object value) {
    String text = value instanceof String string ? string.strip() : "";
    if (!text.startsWith("[") && !text.startsWith("{")) {
      return value;
    }
    try {
      return requireNonNull(JsonTree.parseRequest(text));
    } catch (IOException e) {
      if (text.matches("(?s)(\\[\\s*[\"'{]|\\{\\s*[\"']).*")) {
        throw Checks.invalid(name + " holds broken JSON (" + e.getMessage() + "); send a list.");
      }
      return value;
    }
  }
}
