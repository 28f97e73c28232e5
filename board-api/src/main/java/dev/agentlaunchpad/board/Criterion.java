package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that has to be shown before a task counts as done. */
public final class Criterion {
  private final String id;
  private final String text;

  private Criterion(String id, String text) {
    this.id = id;
    this.text = text;
  }

  /** A criterion. */
  public static Criterion of(String id, String text) {
    return new Criterion(Checks.id("criterion id", id), Checks.text("criterion text", text));
  }

  /** The name by which evidence refers to it, unique within its task. */
  public String id() {
    return id;
  }

  /** What has to hold. */
  public String text() {
    return text;
  }

  /** The JSON form, {@code {id, text}}. */
  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("id", id);
    fields.put("text", text);
    return fields;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Criterion that && id.equals(that.id) && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, text);
  }

  @Override
  public String toString() {
    return id + ": " + text;
  }
}
