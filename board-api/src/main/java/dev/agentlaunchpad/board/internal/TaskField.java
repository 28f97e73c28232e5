package dev.agentlaunchpad.board.internal;

import static dev.agentlaunchpad.board.internal.ValueType.BOOLEAN;
import static dev.agentlaunchpad.board.internal.ValueType.GLOBS;
import static dev.agentlaunchpad.board.internal.ValueType.INTEGER;
import static dev.agentlaunchpad.board.internal.ValueType.NAMES;
import static dev.agentlaunchpad.board.internal.ValueType.NUMBER;
import static dev.agentlaunchpad.board.internal.ValueType.OBJECTS;
import static dev.agentlaunchpad.board.internal.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.OnExpiry;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a task's definition: how each is spelt, read and limited, wherever it comes from.
 */
public enum TaskField {
  ID(STRING, "--id ID", "Unique on the board. Default: the next of T1, T2 and so on."),
  TITLE(STRING, "--title TEXT", "One line that says what to do."),
  PRIORITY(INTEGER, "--priority N", "1 is the most urgent. Default 3."),
  REWARD_SHARES(INTEGER, "--reward-shares N", "What finishing it earns. Default 1."),
  DEPENDS_ON(NAMES, "--depends-on ID", "Ids of the tasks that have to be submitted first."),
  DESCRIPTION(STRING, "--description TEXT", "All that a worker new to the task needs to know."),
  LABELS(NAMES, "--label NAME", "Words to filter by."),
  KIND(STRING, "--kind NAME", "A category to filter by, such as bug."),
  CHAIN_ID(STRING, "--chain-id ID", "Groups related tasks for searching."),
  ASSIGNEE(STRING, "--assignee AGENT", "The only agent that may claim it."),
  CAPABILITIES(NAMES, "--capability NAME", "An agent needs all of these to claim it."),
  PATHS(
      GLOBS,
      "--path GLOB",
      "Files, folders or globs it touches. Overlapping tasks never run at once."),
  LEASE_SECONDS(NUMBER, "--task-lease-seconds SECONDS", "Its own length of lease."),
  MAX_ATTEMPTS(
      INTEGER, "--max-attempts N", "Failures and expiries before it fails. Default: no cap."),
  RETRY_DELAY_SECONDS(
      NUMBER, "--retry-delay-seconds SECONDS", "Pause after a lost attempt; doubles each time."),
  ON_EXPIRY(
      STRING,
      "--on-expiry WHAT",
      "With hold, an expired task waits for recover.",
      OnExpiry.values()),
  CRITERIA(OBJECTS, "--criterion TEXT", "Acceptance criteria. Completing needs evidence for each."),
  REVIEW(BOOLEAN, "--review", "Someone other than the submitter has to approve."),
  REPOSITORY(STRING, "--repository FOLDER", "A git work tree, checked at claim and at submission."),
  DEDUPE_KEY(STRING, "--dedupe-key KEY", "Adding the same key again returns the first task."),
  REPLY_TO(STRING, "--reply-to ID", "The id of the task that this one answers."),
  PARENT(
      STRING,
      "--parent ID",
      "The id of the task that this one is part of. It waits for its children."),
  NO_CODE(BOOLEAN, "--no-code", "It may be handed in without a commit."),
  REDOES(STRING, "--redoes ID", "The task that this one does again. redo sets it."),
  REVERTS(STRING, "--reverts ID", "The task that this one undoes. revert sets it."),
  CLOSES(STRING, "--closes ISSUE", "The issue that its landing closes: a URL, OWNER/REPO#7 or 7.");

  public static final int DEFAULT_PRIORITY = 3;
  public static final long DEFAULT_SHARES = 1;

  /** Small enough that the shares of millions of tasks add up within a long. */
  public static final long MOST_SHARES = 1_000_000_000_000L;

  /** The other names of {@code depends_on}, {@linkplain Loose#fold folded}. */
  private static final List<String> DEPENDENCY_ALIASES =
      List.of(
          "dependencies",
          "deps",
          "depends",
          "blockedby",
          "needs",
          "requires",
          "after",
          "prerequisites");

  /** From priority 1 on, which makes {@code medium} the default. */
  private static final List<String> PRIORITY_WORDS = List.of("critical", "high", "medium", "low");

  private static final Map<String, TaskField> BY_SPELLING = new HashMap<>();

  static {
    for (TaskField field : values()) {
      BY_SPELLING.put(field.key, field);
      BY_SPELLING.put(Loose.fold(field.key), field);
    }
    for (String alias : DEPENDENCY_ALIASES) {
      BY_SPELLING.put(alias, DEPENDS_ON);
    }
  }

  private final String key = name().toLowerCase(Locale.ROOT);
  private final ValueType type;
  private final String flag;
  private final String help;

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
  private final List<Enum<?>> choices;

  TaskField(ValueType type, String flag, String help, Enum<?>... choices) {
    this.type = type;
    this.flag = flag;
    this.help = help;
    this.choices = List.of(choices);
  }

  public ValueType type() {
    return type;
  }

  /** The option of {@code add} and {@code edit}, with the label of its value. */
  public String flag() {
    return flag;
  }

  public String help() {
    return help;
  }

  /** The only values allowed; empty for any. */
  public List<Enum<?>> choices() {
    return choices;
  }

  /** The JSON key. */
  public String key() {
    return key;
  }

  /** Whether it identifies its task, and so can be given only to a new one. */
  public boolean isFixed() {
    return this == ID
        || this == DEDUPE_KEY
        || this == REPLY_TO
        || this == REDOES
        || this == REVERTS;
  }

  public TaskField checkEditable() {
    if (isFixed()) {
      throw Checks.invalid(key + " cannot change; add a new task instead.");
    }
    return this;
  }

  /** The field that this key means, in any case and with any separators. */
  public static @Nullable TaskField find(String key) {
    TaskField exact = BY_SPELLING.get(key);
    return exact != null ? exact : BY_SPELLING.get(Loose.fold(key));
  }

  public static TaskField named(String key) {
    TaskField field = find(key);
    if (field == null) {
      throw Fields.unknown(key, Arrays.stream(values()).map(TaskField::key).toList());
    }
    return field;
  }

  /** The values of a JSON object by field, without those that are null or empty. */
  public static Map<TaskField, Object> resolve(Map<String, ?> json) {
    Map<TaskField, Object> given = new EnumMap<>(TaskField.class);
    for (Map.Entry<String, ?> entry : json.entrySet()) {
      TaskField field = named(entry.getKey());
      Object value = entry.getValue();
      if (value == null || "".equals(value) || (value instanceof List<?> list && list.isEmpty())) {
        continue;
      }
      Object other = given.put(field, value);
      if (other != null && !other.equals(value)) {
        throw Checks.invalid(
            field.key + " is given twice, once as \"" + entry.getKey() + "\"; keep one.");
      }
    }
    return given;
  }

  /** The checked value in its Java type, or null if it is the default. */
  public @Nullable Object read(Object value) {
    return switch (this) {
      case ID -> Checks.id(key, visible(value));
      case TITLE -> Checks.characters(key, visible(value), Limits.TITLE_CHARACTERS);
      case KIND, CHAIN_ID, ASSIGNEE, DEDUPE_KEY, REPLY_TO, PARENT, REDOES, REVERTS ->
          Checks.id(key, Loose.string(key, value));
      case DESCRIPTION -> Checks.optionalText(key, Loose.string(key, value));
      case REPOSITORY -> Checks.characters(key, Loose.string(key, value), Limits.TITLE_CHARACTERS);
      case PRIORITY -> unless(DEFAULT_PRIORITY, priority(value));
      case REWARD_SHARES -> unless(DEFAULT_SHARES, Loose.integer(key, value, 1, MOST_SHARES));
      case MAX_ATTEMPTS -> (int) Loose.integer(key, value, 1, Integer.MAX_VALUE);
      case DEPENDS_ON -> unless(List.of(), dependencies(value));
      case LABELS, CAPABILITIES -> unless(List.of(), Checks.ids(key, Loose.names(key, value)));
      case PATHS -> unless(List.of(), Checks.paths(key, Loose.paths(key, value)));
      case LEASE_SECONDS -> Checks.duration(key, Loose.seconds(key, value));
      case RETRY_DELAY_SECONDS -> unless(Duration.ZERO, Loose.seconds(key, value));
      case ON_EXPIRY -> unless(OnExpiry.REOPEN, Loose.word(key, value, OnExpiry.class));
      case CRITERIA -> unless(List.of(), criteria(Loose.list(value)));
      case CLOSES -> issue(Checks.id(key, Loose.string(key, value)));
      case REVIEW, NO_CODE -> unless(false, Loose.flag(key, value));
    };
  }

  /** The JSON form of what {@link #read} gave. */
  public static Object toJson(Object value) {
    if (value instanceof Duration duration) {
      return Wire.seconds(duration);
    }
    if (value instanceof OnExpiry onExpiry) {
      return Wire.word(onExpiry);
    }
    if (value instanceof List<?> list && list.get(0) instanceof Criterion) {
      return list.stream().map(criterion -> ((Criterion) criterion).toFields()).toList();
    }
    return value;
  }

  /** The ids are interned, as a plan may name each of them thousands of times. */
  private List<String> dependencies(Object value) {
    List<String> ids = Loose.strings(key, value);
    ids.replaceAll(String::intern);
    return Checks.distinct(key, ids, Limits.ID_CHARACTERS);
  }

  private int priority(Object value) {
    String word = value instanceof String text ? text.strip().toLowerCase(Locale.ROOT) : "";
    if (word.isEmpty() || !Character.isLetter(word.charAt(0))) {
      return (int) Loose.integer(key, value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
    if (word.matches("p[0-9]{1,9}")) {
      return Integer.parseInt(word.substring(1));
    }
    if (!PRIORITY_WORDS.contains(word)) {
      String words = String.join(", ", PRIORITY_WORDS);
      throw Loose.wrongType(key, "a whole number, P1 or the like, or one of " + words, value);
    }
    return PRIORITY_WORDS.indexOf(word) + 1;
  }

  /** The value goes into commits and pull requests as it is, so it can name only one issue. */
  private String issue(String text) {
    if (!text.matches("(https?://[\\w.:/-]+/issues/|([\\w.-]+/[\\w.-]+)?#)?[0-9]+")) {
      throw Loose.wrongType(key, "an issue's URL, OWNER/REPO#7 or 7", text);
    }
    return text.matches("[0-9]+") ? "#" + text : text;
  }

  private String visible(Object value) {
    String text = Loose.string(key, value);
    if (text.isBlank()) {
      throw Checks.invalid(key + " is empty; give it a value.");
    }
    return text;
  }

  private static @Nullable Object unless(Object absent, Object value) {
    return absent.equals(value) ? null : value;
  }

  private static List<Criterion> criteria(List<?> entries) {
    Map<String, Criterion> byId = new LinkedHashMap<>();
    for (Object entry : Checks.size("criteria", entries, Limits.EVIDENCE_ENTRIES)) {
      int index = byId.size();
      Criterion criterion =
          Checks.at("criteria[" + index + "]", () -> criterion(entry, "c" + (index + 1)));
      if (byId.put(criterion.id(), criterion) != null) {
        throw Checks.invalid(
            "criteria has the id \"" + criterion.id() + "\" twice; make each unique.");
      }
    }
    return List.copyOf(byId.values());
  }

  private static Criterion criterion(@Nullable Object entry, String positionalId) {
    if (entry instanceof Criterion criterion) {
      return criterion;
    }
    if (entry instanceof String text) {
      return Criterion.of(positionalId, text);
    }
    Map<String, @Nullable Object> folded = new LinkedHashMap<>();
    Loose.object("it", entry).forEach((key, value) -> folded.put(Loose.fold(key), value));
    Fields fields = Fields.of(folded).only("id", "text");
    return Criterion.of(
        requireNonNullElse(fields.optionalString("id"), positionalId), fields.string("text"));
  }
}
