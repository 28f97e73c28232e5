package dev.agentlaunchpad.board.operations;

import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a reply within the 10 KiB at which some clients cut it. Long texts and inner lists are
 * clipped first, and the reply says which. If that is not enough the page gets shorter, which loses
 * nothing, because its cursor goes on from where it ends.
 */
public final class Clipping {
  static final Param FULL = Param.flag("full", "Do not clip a long reply.").withoutFlag();
  static final Param CURSOR =
      Param.string("cursor", "The next_cursor of the page before.")
          .as("--cursor CURSOR", "Go on from where an earlier page ended.");
  static final List<Param> PAGING =
      List.of(Param.integer("limit", "Page size, 1 to 1000. Default 20."), CURSOR, FULL);

  /** Leaves room for the JSON-RPC message around the text. */
  private static final int BYTES = 10 * 1024 - 256;

  private static final int[] CHARACTERS = {6000, 3000, 1500, 600, 240, 100, 60, 60};
  private static final int[] ENTRIES = {64, 64, 64, 40, 20, 10, 5, 1};
  private static final Set<String> PROSE =
      Set.of(
          "title",
          "description",
          "text",
          "summary",
          "reason",
          "note",
          "value",
          "path",
          "patch",
          "repository");

  private static final String PASS_FULL = "Pass full: true to get all of it.";

  private final int characters;
  private final int entries;
  private final Set<String> clipped = new LinkedHashSet<>();

  private Clipping(int characters, int entries) {
    this.characters = characters;
    this.entries = entries;
  }

  /** A payload that the caller can ask for again in full. */
  static String text(Map<?, ?> payload, long bytes) {
    return clip(payload, bytes, PASS_FULL);
  }

  /** A payload that cannot be asked for again in full: that of a change, or of a resource. */
  public static String text(Map<?, ?> payload) {
    return clip(payload, BYTES, "The board has all of it; show_task takes full: true.");
  }

  /** The bytes that a reply may have. A limit above the default raises them in step. */
  static long allowance(boolean isFull, long limit) {
    return isFull ? Long.MAX_VALUE : Math.max(BYTES, BYTES * limit / PageRequest.DEFAULT_LIMIT);
  }

  private static String clip(Map<?, ?> payload, long bytes, String advice) {
    String text = Json.text(payload);
    for (int step = 0; step < CHARACTERS.length && !fits(text, bytes); step++) {
      text = Json.text(new Clipping(CHARACTERS[step], ENTRIES[step]).clipPayload(payload, advice));
    }
    return text;
  }

  /** Measures the text as it travels: as a string inside another JSON document. */
  static boolean fits(String text, long bytes) {
    boolean surely = 3L * text.length() + 2 <= bytes;
    return surely || (text.length() <= bytes && Json.bytes(text).size() <= bytes);
  }

  private Object clipPayload(Map<?, ?> payload, String advice) {
    Map<String, @Nullable Object> json = clipObject(payload, payload.containsKey("next_cursor"));
    if (!clipped.isEmpty()) {
      String keys = String.join(", ", clipped);
      json.put("clipped", "Cut short to fit: " + keys + ". " + advice);
    }
    return json;
  }

  private Map<String, @Nullable Object> clipObject(Map<?, ?> object, boolean isPage) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : object.entrySet()) {
      String key = String.valueOf(entry.getKey());
      json.put(key, clipValue(key, entry.getValue(), isPage ? Integer.MAX_VALUE : entries));
    }
    return json;
  }

  private @Nullable Object clipValue(String key, @Nullable Object value, int mostEntries) {
    if (value instanceof Map<?, ?> object) {
      return clipObject(object, false);
    }
    if (value instanceof List<?> list) {
      if (list.size() > mostEntries) {
        clipped.add(key);
      }
      return list.stream().limit(mostEntries).map(each -> clipValue(key, each, entries)).toList();
    }
    if (value instanceof String text && PROSE.contains(key)) {
      String start = Wire.clip(text, characters);
      if (!start.equals(text)) {
        clipped.add(key);
      }
      return start;
    }
    return value;
  }
}
