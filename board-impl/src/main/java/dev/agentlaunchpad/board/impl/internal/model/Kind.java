package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Checks;
import java.util.Locale;
import java.util.Map;

/** The table of the kinds of record. */
public enum Kind {
  META("meta"),
  TASK("tasks"),
  AGENT("agents"),
  EVENT("events"),
  SIDE("side"),
  COUNTER("counters");

  private final String prefix = name().toLowerCase(Locale.ROOT) + " ";
  private final String collection;

  Kind(String collection) {
    this.collection = collection;
  }

  static Kind ofKey(String key) {
    for (Kind kind : values()) {
      if (key.startsWith(kind.prefix)) {
        return kind;
      }
    }
    throw Checks.invalid("its kind is not known.");
  }

  /** What the keys of this kind start with. */
  public String prefix() {
    return prefix;
  }

  /** The name of a list of these in a JSON document. */
  public String collection() {
    return collection;
  }

  public Stored read(Map<String, ?> json) {
    return switch (this) {
      case META -> MetaRecord.fromFields(json);
      case TASK -> TaskJson.read(json);
      case AGENT -> AgentRecord.fromFields(json);
      case EVENT -> EventRecord.fromFields(json);
      case SIDE -> SideRecord.fromFields(json);
      case COUNTER -> CounterRecord.fromFields(json);
    };
  }
}
