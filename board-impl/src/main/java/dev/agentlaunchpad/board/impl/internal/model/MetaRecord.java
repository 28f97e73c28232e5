package dev.agentlaunchpad.board.impl.internal.model;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a board knows about itself.
 *
 * @param format the version of all of its records and index keys
 * @param id tells this board from another that is later made in its place; null until its first
 *     change
 * @param epoch changes whenever the log starts again, so that followers notice
 * @param nextId the number of the next generated id
 * @param feed the tasks file last taken in
 * @param gates those that every task has to pass
 * @param move null if the board is served from this store
 */
public record MetaRecord(
    int format,
    @Nullable String id,
    long epoch,
    long nextId,
    Feed feed,
    Set<Gate> gates,
    @Nullable Move move)
    implements Stored {
  public static final String KEY = Kind.META.prefix() + "board";
  public static final int FORMAT = 3;

  /** What a board has that has stored none. */
  public static final MetaRecord NONE = new MetaRecord(1, null, 0, 1, Feed.NONE, Set.of(), null);

  /**
   * A tasks file as it was taken in.
   *
   * @param name its path, from the state file's folder if there is one
   * @param warnings what it gave, repeated by processes that skip reading it
   */
  public record Feed(@Nullable String name, @Nullable String fingerprint, List<String> warnings) {
    public static final Feed NONE = new Feed(null, null, List.of());

    /** Whether the board is known to be fed by a file other than this one. */
    public boolean isOtherThan(String file) {
      return name != null && !name.equals(file);
    }
  }

  static MetaRecord fromFields(Map<String, ?> json) {
    long format = Fields.of(json).integer("format", 1, Long.MAX_VALUE, 1);
    if (format > FORMAT) {
      throw BoardException.needingRestart(
          "The board has the newer format %s, and this Taskboard reads up to %s; upgrade Taskboard."
              .formatted(format, FORMAT));
    }
    Fields fields =
        Fields.of(json)
            .only(
                "format",
                "id",
                "epoch",
                "next_id",
                "tasks_file",
                "fingerprint",
                "warnings",
                "gates",
                "move");
    List<String> warnings = fields.strings("warnings");
    // What an older release warned of, such as an unknown key, may mean something now. Forgetting
    // the fingerprint has that file read again.
    boolean readAgain = format < FORMAT && !warnings.isEmpty();
    return new MetaRecord(
        (int) format,
        fields.optionalId("id"),
        fields.integer("epoch", 0, EventRecord.LAST_SEQUENCE),
        fields.integer("next_id", 1, EventRecord.LAST_SEQUENCE),
        new Feed(
            fields.optionalString("tasks_file"),
            readAgain ? null : fields.optionalString("fingerprint"),
            warnings),
        fields.words("gates", Gate.class),
        fields.has("move") ? Move.fromFields(fields.object("move")) : null);
  }

  public MetaRecord upgraded(String id) {
    return new MetaRecord(FORMAT, id, epoch, nextId, feed, gates, move);
  }

  public MetaRecord withNextId(long nextId) {
    return new MetaRecord(format, id, epoch, nextId, feed, gates, move);
  }

  public MetaRecord withFeed(Feed feed) {
    return new MetaRecord(format, id, epoch, nextId, feed, gates, move);
  }

  public MetaRecord withGates(Set<Gate> gates) {
    return new MetaRecord(format, id, epoch, nextId, feed, GateTerms.union(gates, Set.of()), move);
  }

  public MetaRecord withMove(@Nullable Move move) {
    return new MetaRecord(format, id, epoch, nextId, feed, gates, move);
  }

  /** The record of this board once it has been emptied. */
  public MetaRecord inNextEpoch() {
    return new MetaRecord(format, id, epoch + 1, 1, feed, gates, move);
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
    json.put("format", format == 1 ? null : format);
    json.put("id", id);
    json.put("epoch", epoch);
    json.put("next_id", nextId);
    json.put("tasks_file", feed.name);
    json.put("fingerprint", feed.fingerprint);
    json.put("warnings", feed.warnings.isEmpty() ? null : feed.warnings);
    json.put("gates", gates.isEmpty() ? null : Wire.words(gates));
    json.put("move", move == null ? null : move.toFields());
    return json;
  }
}
