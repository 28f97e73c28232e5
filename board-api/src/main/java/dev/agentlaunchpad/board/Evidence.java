package dev.agentlaunchpad.board;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One typed piece of proof. An entry of any type covers the criterion that it names. */
public final class Evidence {
  /** What an entry's value is. On the wire, the name in lower case. */
  public enum Type {
    /** How the work, or the criterion that it names, was checked, in words. */
    VERIFICATION,
    /** A commit hash. It has to exist in the task's repository, if it has one. */
    COMMIT,
    /** The version of a release. */
    RELEASE,
    /** The SHA-256 of an artifact, in hexadecimal. */
    ARTIFACT
  }

  private final Type type;
  private final @Nullable String criterion;
  private final String value;

  private Evidence(Type type, @Nullable String criterion, String value) {
    this.type = type;
    this.criterion = criterion;
    this.value = value;
  }

  /** How this criterion was checked. */
  public static Evidence verification(String criterion, String how) {
    return of(Type.VERIFICATION, criterion, how);
  }

  /** An entry of any type; the value has to have that type's form. */
  public static Evidence of(Type type, @Nullable String criterion, String value) {

    String checked =
        switch (type) {
          case VERIFICATION -> Checks.text("value", value);
          case COMMIT -> Checks.commitHash("value", value);
          case RELEASE -> Checks.id("value", value);
          case ARTIFACT -> Checks.sha256("value", value);
        };
    return new Evidence(type, Checks.optionalId("criterion", criterion), checked);
  }

  /** Reads the JSON form, {@code {type, criterion, value}}. The type defaults to a verification. */
  public static Evidence fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("type", "criterion", "value");
    Type type = requireNonNullElse(fields.optionalWord("type", Type.class), Type.VERIFICATION);
    return of(type, fields.optionalString("criterion"), fields.string("value"));
  }

  /** What the value is. */
  public Type type() {
    return type;
  }

  /** The id of the criterion that this covers. */
  public @Nullable String criterion() {
    return criterion;
  }

  /** The account, hash, version or digest. */
  public String value() {
    return value;
  }

  /** The JSON form, which {@link #fromFields} reads. */
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("type", Wire.word(type));
    fields.put("criterion", criterion);
    fields.put("value", value);
    return fields;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Evidence that && toFields().equals(that.toFields());
  }

  @Override
  public int hashCode() {
    return toFields().hashCode();
  }

  @Override
  public String toString() {
    return toFields().toString();
  }
}
