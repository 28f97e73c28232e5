package dev.agentlaunchpad.board.impl.internal.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One record of another tool, on its way to being a task. A value that does not fit is mended or
 * left out, and so is each key that no reader asks for; either way the report says so.
 */
final class ForeignTask {
  private final ImportDraft draft;
  private final Map<String, Map.Entry<String, Object>> byFoldedKey = new LinkedHashMap<>();
  private final Set<String> asked = new HashSet<>();
  private final TaskSpec.Builder spec = TaskSpec.builder("Untitled");
  private final List<String> paragraphs = new ArrayList<>();
  private String id = "";
  private String footer = "";
  private State state = State.OPEN;

  ForeignTask(ImportDraft draft, Map<String, ?> json) {
    this.draft = draft;
    json.forEach(
        (key, value) -> {
          if (!isEmpty(value)) {
            byFoldedKey.putIfAbsent(Loose.fold(key), Map.entry(key, value));
          }
        });
  }

  static boolean isEmpty(@Nullable Object value) {
    return value == null || value.equals("") || value.equals(List.of()) || value.equals(Map.of());
  }

  /** The keys that any of these records has. */
  static Set<String> keysOf(List<?> records) {
    Set<String> keys = new HashSet<>();
    for (Object entry : records) {
      if (entry instanceof Map<?, ?>) {
        keys.addAll(Loose.object("it", entry).keySet());
      }
    }
    return keys;
  }

  /** Whether records lack the keys that give a tasks file away. */
  static boolean hasNoOwnField(Set<String> keys) {
    return !keys.contains("depends_on") && !keys.contains("reward_shares");
  }

  /** The value of the first of these keys that has one, in any spelling. */
  @Nullable Object get(String... keys) {
    for (String key : keys) {
      Map.Entry<String, Object> entry = byFoldedKey.get(Loose.fold(key));
      if (entry != null) {
        asked.add(Loose.fold(key));
        return entry.getValue();
      }
    }
    return null;
  }

  List<?> list(String... keys) {
    Object value = get(keys);
    return value == null ? List.of() : Loose.list(value);
  }

  /** The value as text, whatever its type; empty if there is none. */
  String text(String... keys) {
    return textOf(get(keys));
  }

  boolean flag(String... keys) {
    return Set.of("true", "1", "yes").contains(text(keys).toLowerCase(Locale.ROOT));
  }

  static String textOf(@Nullable Object value) {
    if (value instanceof List<?> lines) {
      return lines.stream().map(ForeignTask::textOf).collect(Collectors.joining("\n"));
    }
    if (value instanceof Number) {
      return Loose.string("a number", value);
    }
    return value instanceof Map<?, ?> ? Json.compact(value) : Objects.toString(value, "");
  }

  /** The ids under any name for {@code depends_on}. A lone string may join them by commas. */
  List<String> dependencies() {
    List<String> ids = new ArrayList<>();
    for (String key : byFoldedKey.keySet()) {
      if (TaskField.find(key) == TaskField.DEPENDS_ON) {
        for (Object entry : get(key) instanceof String text ? Loose.names(key, text) : list(key)) {
          ids.add(textOf(entry).strip());
        }
      }
    }
    ids.removeIf(String::isEmpty);
    return ids;
  }

  /** A value within this record. One that is no object stands for the value of its main key. */
  ForeignTask part(@Nullable Object entry, String mainKey) {
    return new ForeignTask(
        draft,
        entry instanceof Map<?, ?>
            ? Loose.object("it", entry)
            : Collections.singletonMap(mainKey, entry));
  }

  /** Its comments, but for those that a moderator has hidden. A mere count of them gives none. */
  List<ImportedTask.Comment> comments() {
    List<ImportedTask.Comment> comments = new ArrayList<>();
    for (Object entry : get("comments") instanceof Number ? List.of() : list("comments")) {
      ForeignTask comment = part(entry, "text");
      String author =
          Wire.clip(
              part(comment.get("author"), "login").text("login", "name"), Limits.ID_CHARACTERS);
      String text = Checks.optionalText("a comment", fitted(comment.text("text", "body")));
      if (text != null && !comment.flag("isMinimized")) {
        comments.add(
            new ImportedTask.Comment(author.isEmpty() ? null : Checks.id("author", author), text));
      }
    }
    return comments;
  }

  /** Marks keys that say nothing that the task does not. */
  void ignore(String... keys) {
    Stream.of(keys).map(Loose::fold).forEach(asked::add);
  }

  ForeignTask named(String id, String title) {
    this.id = id;
    spec.id(id);
    String shown = title.isBlank() ? id : Wire.clip(title, Limits.TITLE_CHARACTERS);
    if (title.isBlank()) {
      draft.omissions.add("Tasks without a title, which get their id as one", id);
    } else if (!shown.equals(title)) {
      draft.omissions.add("Titles past the limit, which are whole in the description", id);
      paragraphs.add(title);
    }
    spec.title(shown);
    return this;
  }

  ForeignTask set(TaskField field, @Nullable Object value) {
    try {
      spec.fields(Collections.singletonMap(field.key(), value));
    } catch (BoardException e) {
      draft.omissions.add(
          "Values of " + field.key() + " that do not fit",
          Wire.clip(textOf(value), 60) + " of " + id);
    }
    return this;
  }

  /** A dependency that cannot be an id refuses the file, as dropping it would start work early. */
  ForeignTask dependingOn(List<String> ids) {
    spec.dependsOn(ids);
    return this;
  }

  ForeignTask describe(String text) {
    if (!text.isBlank()) {
      paragraphs.add(text);
    }
    return this;
  }

  /** Adds the text of a key to the description, under a heading. */
  ForeignTask section(String key, String heading) {
    String text = text(key);
    return text.isBlank() ? this : describe("## " + heading + "\n\n" + text);
  }

  /** Ends the description with this, however long the rest is. */
  ForeignTask citing(String footer) {
    this.footer = footer;
    return this;
  }

  ForeignTask criteria(List<String> texts) {
    int kept = Math.min(texts.size(), Limits.EVIDENCE_ENTRIES);
    if (kept < texts.size()) {
      draft.omissions.add("Criteria past the limit, which go into the description", id);
      describe("## Further criteria\n\n" + textOf(texts.subList(kept, texts.size())));
    }
    return set(TaskField.CRITERIA, texts.subList(0, kept));
  }

  ForeignTask status(Status status, @Nullable String note) {
    state = ImportedTask.state(status, note == null ? null : fitted(note), draft.now);
    return this;
  }

  ForeignTask status(String word) {
    return status(statusOf(draft, id, word), draft.format.marked(word));
  }

  /** The status for a word. Work under one that is not known is put on hold. */
  static Status statusOf(ImportDraft draft, String id, String word) {
    Status usual = usualStatus(word);
    if (usual == null) {
      draft.omissions.add("The status \"" + Wire.clip(word, 60) + "\"; these are on hold", id);
      return Status.BLOCKED;
    }
    if (usual == Status.CLAIMED) {
      draft.omissions.add("That work had begun, as nobody holds a lease; these are open", id);
      return Status.OPEN;
    }
    return usual;
  }

  static @Nullable Status usualStatus(String word) {
    return switch (Loose.fold(word)) {
      case "", "open", "pending", "todo", "new", "ready", "backlog", "notstarted" -> Status.OPEN;
      case "inprogress", "doing", "claimed", "hooked" -> Status.CLAIMED;
      case "done", "complete", "completed", "closed", "finished", "submitted" -> Status.SUBMITTED;
      case "cancelled", "canceled", "wontdo", "won'tdo", "wontfix" -> Status.CANCELLED;
      case "blocked", "deferred" -> Status.BLOCKED;
      default -> null;
    };
  }

  Status status() {
    return state.status();
  }

  /** Text cut to the limit, with room left for the footer. */
  String fitted(String text) {
    int room = Limits.TEXT_BYTES - footer.getBytes(UTF_8).length - 8;
    if (text.length() <= room / 3 || text.getBytes(UTF_8).length <= room) {
      return text;
    }
    draft.omissions.add("The end of texts past the limit of 256 KiB", id);
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(room), /* endOfInput= */ true);
    return text.substring(0, rest.position()) + "…";
  }

  /** Reports the keys that no reader has asked for. */
  void reportUnread() {
    byFoldedKey.forEach(
        (key, entry) -> {
          if (!asked.contains(key)) {
            draft.omissions.add(ImportDraft.UNREAD_FIELD, entry.getKey());
          }
        });
  }

  /** Adds it to the draft, and returns it under the id that it got. */
  ImportedTask add(List<ImportedTask.Comment> comments) {
    reportUnread();
    String text = fitted(String.join("\n\n", paragraphs));
    spec.description(text.isEmpty() || footer.isEmpty() ? text + footer : text + "\n\n" + footer);
    ImportedTask task = draft.add(new ImportedTask(spec.build(), state, comments));
    if (task.status() == Status.CANCELLED) {
      draft.abandoned.add(task.id());
    }
    return task;
  }
}
