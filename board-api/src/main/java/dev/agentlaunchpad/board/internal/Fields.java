package dev.agentlaunchpad.board.internal;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON object read {@linkplain Loose loosely}. A null or an empty string counts as absent. */
public final class Fields {
  private final Map<String, ?> json;

  private Fields(Map<String, ?> json) {
    this.json = json;
  }

  public static Fields of(Map<String, ?> json) {
    return new Fields(json);
  }

  /** Reads JSON text, which a refusal calls by this name. */
  public static Fields parse(String name, String text) {
    return of(Loose.object(name, JsonTree.parse(text)));
  }

  /** Refuses any other key by name. */
  public Fields only(String... keys) {
    List<String> known = Arrays.asList(keys);
    for (String key : json.keySet()) {
      if (!known.contains(key)) {
        throw unknown(key, known);
      }
    }
    return this;
  }

  static BoardException unknown(String key, List<String> known) {
    String fix = known.isEmpty() ? "leave it out" : "use " + String.join(", ", known);
    return Checks.invalid('"' + Wire.clip(key, 60) + "\" is not known here; " + fix + ".");
  }

  public @Nullable Object optional(String key) {
    Object value = json.get(key);
    return "".equals(value) ? null : value;
  }

  public Object required(String key) {
    Object value = optional(key);
    if (value == null) {
      throw Checks.invalid(key, " is missing or empty; give it a value.");
    }
    return value;
  }

  public boolean has(String key) {
    return optional(key) != null;
  }

  public String string(String key) {
    return Loose.string(key, required(key));
  }

  public @Nullable String optionalString(String key) {
    return has(key) ? string(key) : null;
  }

  public String stringOrEmpty(String key) {
    return has(key) ? string(key) : "";
  }

  public String id(String key) {
    return Checks.id(key, string(key));
  }

  public @Nullable String optionalId(String key) {
    return Checks.optionalId(key, optionalString(key));
  }

  public @Nullable String optionalText(String key) {
    return Checks.optionalText(key, optionalString(key));
  }

  public long integer(String key, long least, long most) {
    return Loose.integer(key, required(key), least, most);
  }

  public long integer(String key, long least, long most, long absent) {
    return has(key) ? integer(key, least, most) : absent;
  }

  public boolean flag(String key) {
    return has(key) && Loose.flag(key, required(key));
  }

  public <E extends Enum<E>> E word(String key, Class<E> type) {
    return Loose.word(key, required(key), type);
  }

  public <E extends Enum<E>> @Nullable E optionalWord(String key, Class<E> type) {
    return has(key) ? word(key, type) : null;
  }

  /** The constants named, without repeats and in their own order. */
  public <E extends Enum<E>> Set<E> words(String key, Class<E> type) {
    Set<E> words = EnumSet.noneOf(type);
    strings(key).forEach(word -> words.add(Loose.word(key, word, type)));
    return words;
  }

  public Instant time(String key) {
    return Loose.time(key, required(key));
  }

  public @Nullable Instant optionalTime(String key) {
    return has(key) ? time(key) : null;
  }

  public List<String> strings(String key) {
    return has(key) ? Loose.strings(key, required(key)) : List.of();
  }

  public Map<String, ?> object(String key) {
    return Loose.object(key, required(key));
  }

  /** The object at a path of keys, or an empty one. */
  public Fields at(String... path) {
    Fields object = this;
    for (String key : path) {
      object = of(object.has(key) ? object.object(key) : Map.of());
    }
    return object;
  }

  /** Reads each object of a list. A refusal names the entry, as in {@code tasks[2]}. */
  public <T> List<T> objects(String key, Function<Map<String, ?>, T> reader) {
    if (!has(key)) {
      return List.of();
    }
    List<T> read = new ArrayList<>();
    for (Object entry : Loose.list(required(key))) {
      read.add(
          Checks.at(key + "[" + read.size() + "]", () -> reader.apply(Loose.object("it", entry))));
    }
    return List.copyOf(read);
  }

  /** Plain text stands for an entry that names no criterion. */
  public List<Evidence> evidence(String key) {
    if (!has(key)) {
      return List.of();
    }
    List<@Nullable Object> entries = new ArrayList<>();
    for (Object entry : Checks.size(key, Loose.list(required(key)), Limits.EVIDENCE_ENTRIES)) {
      entries.add(entry instanceof String text ? Map.of("value", text) : entry);
    }
    return of(Map.of(key, entries)).objects(key, Evidence::fromFields);
  }
}
