package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.internal.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a board knows about itself.
 *
 * @param epoch changes whenever the log starts again, so that followers notice
 * @param nextId the number of the next generated id
 * @param fingerprint of the tasks file last taken in
 * @param warnings what that file gave, repeated by processes that skip reading it
 */
public record MetaRecord(
    long epoch, long nextId, @Nullable String fingerprint, List<String> warnings)
    implements Stored {
  public static final String KEY = Kind.META.prefix() + "board";
  public static final MetaRecord NEW = new MetaRecord(0, 1, null, List.of());

  static MetaRecord fromFields(Map<String, ?> json) {
    Fields fields = Fields.of(json).only("epoch", "next_id", "fingerprint", "warnings");
    return new MetaRecord(
        fields.integer("epoch", 0, EventRecord.LAST_SEQUENCE),
        fields.integer("next_id", 1, EventRecord.LAST_SEQUENCE),
        fields.optionalString("fingerprint"),
        fields.strings("warnings"));
  }

  public MetaRecord withNextId(long nextId) {
    return new MetaRecord(epoch, nextId, fingerprint, warnings);
  }

  public MetaRecord withTasksFile(@Nullable String fingerprint, List<String> warnings) {
    return new MetaRecord(epoch, nextId, fingerprint, warnings);
  }

  @Override
  public Kind kind() {
    return Kind.META;
  }

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public Map<String, @Nullable Object> toFields() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("epoch", epoch);
    json.put("next_id", nextId);
    json.put("fingerprint", fingerprint);
    json.put("warnings", warnings.isEmpty() ? null : warnings);
    return json;
  }
}
