package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A snapshot that has been read and found valid. Its records are parsed anew for each use. */
public final class Snapshot {
  // The shares of a restore that are done after each pass over the text.
  private static final double HEADER_READ = 0.05;
  private static final double CHECKED = 0.3;
  private static final double STORED = 0.99;

  private final PackedText text;
  private final Instant now;
  private final SnapshotCheck survey = new SnapshotCheck();
  private final long nextId;
  private final Set<Gate> gates;
  private final @Nullable Object statedDigest;
  private final Duration shift;

  /** With {@code asOfNow}, every time moves by as much as brings the last event to the present. */
  Snapshot(PackedText text, Instant now, boolean asOfNow, DoubleConsumer progress) {
    this.text = text.reporting(progress, CHECKED, STORED);
    this.now = now;
    Fields header = checked(SnapshotReader.header(text.reporting(progress, 0, HEADER_READ)));
    statedDigest = header.optional("digest");
    gates = header.words("gates", Gate.class);
    nextId = header.integer("next_id", 1, EventRecord.LAST_SEQUENCE - 1, 1);
    new SnapshotReader(now, Duration.ZERO, survey)
        .read(text.reporting(progress, HEADER_READ, CHECKED));
    Instant moment = asOfNow ? requireNonNullElse(survey.lastEventAt(), now) : now;
    shift = Duration.between(moment, now);
    survey.checkDependencies();
    survey.checkLeases(moment);
  }

  /** Reads a stream to its end and leaves it open. A refusal gives the place and the cause. */
  public static Snapshot read(InputStream in, Instant now) {
    return read(in, now, share -> {});
  }

  /** Also tells how far a restore has come, here and during {@link #forEach}. */
  public static Snapshot read(InputStream in, Instant now, DoubleConsumer progress) {
    return Checks.at(
        "The snapshot", () -> new Snapshot(pack(in), now, /* asOfNow= */ false, progress));
  }

  static PackedText pack(InputStream in) {
    try {
      return new PackedText(in::transferTo);
    } catch (IOException e) {
      throw Checks.invalid("it could not be read: " + IoFailures.cause(e) + ".");
    }
  }

  /** Whether the top of a JSON document says that it is a snapshot. */
  public static boolean isSnapshot(Map<String, ?> top) {
    return SnapshotWriter.FORMAT.equals(top.get("format"));
  }

  /** The number of the next generated id. */
  public long nextId() {
    return nextId;
  }

  /** The board's gates. */
  public Set<Gate> gates() {
    return gates;
  }

  /** Hands over the tasks, agents and events, ready to be stored. */
  public void forEach(Consumer<Stored> sink) {
    new SnapshotReader(now, shift, record -> sink.accept(survey.fitted(record))).read(text);
  }

  /**
   * The state to compare a board with. A snapshot kept as a target outlives its leases, so they
   * count as live if its digest shows that they were.
   */
  public LogicalState logicalState() {
    LogicalState then = stateAt(requireNonNullElse(survey.lastEventAt(), now));
    return then.digest().equals(statedDigest) ? then : stateAt(now);
  }

  private LogicalState stateAt(Instant moment) {
    LogicalState state = LogicalState.forDiff(moment);
    state.add(MetaRecord.NONE.withGates(gates));
    forEach(state::add);
    return state;
  }

  private static Fields checked(Map<String, ?> header) {
    if (!isSnapshot(header)) {
      throw Checks.invalid(
          "it lacks \"format\": \""
              + SnapshotWriter.FORMAT
              + "\", so snapshot did not write it. To add the tasks of a tasks file, use import.");
    }
    Fields fields = Fields.of(header);
    long version = fields.integer("version", 1, Integer.MAX_VALUE);
    if (version > SnapshotWriter.VERSION) {
      throw Checks.invalid(
          "it has the newer version %s and this Taskboard reads up to %s; upgrade Taskboard."
              .formatted(version, SnapshotWriter.VERSION));
    }
    fields
        .only("format", "version", "next_id", "gates", "tasks", "agents", "events", "digest")
        .required("tasks");
    return fields;
  }
}
