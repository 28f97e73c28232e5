package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a tool, or one field of an object inside an argument.
 *
 * @param choices the only values allowed; empty for any
 * @param fields the fields of each entry of a list of objects
 */
public record Param(
    String name,
    Type type,
    boolean isRequired,
    String description,
    List<String> choices,
    List<Param> fields) {

  static final Param TASK_ID = string("task_id", "The task's id.").required();
  public static final Param AGENT_ID = string("agent_id", "Your own name.").required();
  public static final Param OPTIONAL_AGENT_ID = string("agent_id", "Only for a subagent.");
  static final Param ACTOR = string("agent_id", "Your own name, for the event log.");

  enum Type {
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN,
    OBJECT,
    STRINGS,
    OBJECTS
  }

  static Param of(String name, Type type, String description) {
    return new Param(name, type, false, description, List.of(), List.of());
  }

  static Param string(String name, String description) {
    return of(name, Type.STRING, description);
  }

  static Param integer(String name, String description) {
    return of(name, Type.INTEGER, description);
  }

  static Param number(String name, String description) {
    return of(name, Type.NUMBER, description);
  }

  static Param flag(String name, String description) {
    return of(name, Type.BOOLEAN, description);
  }

  static Param strings(String name, String description) {
    return of(name, Type.STRINGS, description);
  }

  static Param word(String name, Enum<?>[] constants, String description) {
    List<String> choices = new ArrayList<>();
    for (Enum<?> constant : constants) {
      choices.add(Wire.word(constant));
    }
    return new Param(name, Type.STRING, false, description, List.copyOf(choices), List.of());
  }

  static Param objects(String name, String description, List<Param> fields) {
    return new Param(name, Type.OBJECTS, false, description, List.of(), fields);
  }

  Param required() {
    return new Param(name, type, true, description, choices, fields);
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
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  private Object schema() {
    Map<String, @Nullable Object> schema =
        switch (type) {
          case STRINGS -> object("type", "array", "items", object("type", "string"));
          case OBJECTS -> object("type", "array", "items", schemaOf(fields));
          case STRING, INTEGER, NUMBER, BOOLEAN, OBJECT -> object("type", Wire.word(type));
        };
    if (!choices.isEmpty()) {
      schema.put("enum", choices);
    }
    schema.put("description", description);
    return schema;
  }

  /** The arguments, with each list that a client sent as JSON inside a string read as a list. */
  static Map<String, ?> unquote(List<Param> parameters, Map<String, ?> arguments) {
    Map<String, @Nullable Object> unquoted = new LinkedHashMap<>(arguments);
    for (Param parameter : parameters) {
      Object value = arguments.get(parameter.name);
      if (value != null) {
        unquoted.put(parameter.name, parameter.unquote(value));
      }
    }
    return unquoted;
  }

  private @Nullable Object unquote(Object value) {
    if (type == Type.STRING) {
      return value;
    }
    if (value.equals("null")) {
      return null;
    }
    return switch (type) {
      case STRINGS -> parseIfJson(value);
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
