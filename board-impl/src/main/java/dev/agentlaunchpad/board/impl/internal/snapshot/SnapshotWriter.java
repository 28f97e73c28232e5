package dev.agentlaunchpad.board.impl.internal.snapshot;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.impl.internal.model.ChildCounts;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import okio.BufferedSink;
import okio.Okio;

/** Writes a board as a snapshot: its stored records in key order, without what is derived. */
public final class SnapshotWriter {
  static final String FORMAT = "taskboard-snapshot";
  static final int VERSION = MetaRecord.FORMAT;
  static final List<Kind> KINDS = List.of(Kind.TASK, Kind.AGENT, Kind.EVENT);

  private SnapshotWriter() {}

  /** The snapshot of the board whose records of each kind are given. */
  public static PackedText write(
      Function<Kind, Iterable<? extends Stored>> records,
      MetaRecord meta,
      Instant now,
      Runnable eachRecord) {
    try {
      return new PackedText(
          out -> {
            BufferedSink sink = Okio.buffer(Okio.sink(out));
            JsonWriter json = JsonWriter.of(sink);
            json.setIndent("  ");
            json.beginObject().name("format").value(FORMAT).name("version").value(VERSION);
            json.name("next_id").value(meta.nextId());
            if (!meta.gates().isEmpty()) {
              json.name("gates").jsonValue(Wire.words(meta.gates()));
            }
            LogicalState state = LogicalState.forDigest(now);
            state.add(meta);
            for (Kind kind : KINDS) {
              json.name(kind.collection()).beginArray();
              for (Stored record : records.apply(kind)) {
                eachRecord.run();
                state.add(record);
                json.jsonValue(underived(record).toFields());
              }
              json.endArray();
            }
            json.name("digest").value(state.digest()).endObject();
            sink.writeUtf8("\n").flush();
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stored underived(Stored record) {
    return record instanceof TaskRecord task ? task.withDerived(null, ChildCounts.NONE) : record;
  }
}
