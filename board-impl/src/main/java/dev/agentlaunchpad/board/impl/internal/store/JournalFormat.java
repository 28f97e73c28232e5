package dev.agentlaunchpad.board.impl.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The text of the state file.
 *
 * <pre>
 * {"format":"taskboard-state","version":3,"generation":"5c1f…","base":0,"commits":[
 * {"n":1,"meta":[…],"tasks":[…],"events":[…]}
 * ,{"n":2,"tasks":[…],"agents":[…],"events":[…],"removed":[…]}
 * ]}
 * </pre>
 *
 * A commit holds the whole of each record that it changed. The generation is new at each rewrite.
 * The first {@code base} commits were written in one piece, so a file that has fewer was cut.
 */
final class JournalFormat {
  static final int VERSION = MetaRecord.FORMAT;
  static final String OPENING = "{\"format\":\"taskboard-state\",\"version\":";
  static final String CLOSING = "]}\n";

  private JournalFormat() {}

  /** What a run of commits comes to: the last word on each key, null for a removal. */
  static final class Replay {
    final Map<String, @Nullable Stored> changes = new LinkedHashMap<>();
    long commits;
    long weight;
    long version = VERSION;

    Replay(long commitsBefore) {
      commits = commitsBefore;
    }
  }

  static void writeHeader(long base, Buffer out) {
    String generation = Long.toHexString(ThreadLocalRandom.current().nextLong());
    out.writeUtf8(
        OPENING
            + VERSION
            + ",\"generation\":\""
            + generation
            + "\",\"base\":"
            + base
            + ",\"commits\":[\n");
  }

  static void writeCommit(long number, List<Stored> records, List<String> removed, Buffer out) {
    out.writeUtf8(number == 1 ? "{\"n\":" : ",{\"n\":").writeDecimalLong(number);
    for (Kind kind : Kind.values()) {
      boolean open = false;
      for (Stored record : records) {
        if (record.kind() == kind) {
          out.writeUtf8(open ? "," : ",\"" + kind.collection() + "\":[");
          out.write(record.json().getBytes(UTF_8));
          open = true;
        }
      }
      if (open) {
        out.writeByte(']');
      }
    }
    if (!removed.isEmpty()) {
      out.writeUtf8(",\"removed\":" + Json.compact(removed));
    }
    out.writeUtf8("}\n");
  }

  /** Reads a whole file, in any layout and with its keys in any order. */
  static Replay readDocument(JsonReader reader) throws IOException {
    if (reader.peek() != JsonReader.Token.BEGIN_OBJECT) {
      throw foreign();
    }
    Replay replay = null;
    Map<String, @Nullable Object> header = new HashMap<>();
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      if (key.equals("commits") && replay == null) {
        replay = readCommits(reader, new Replay(0));
      } else if (List.of("format", "version", "generation", "base").contains(key)) {
        header.put(key, JsonTree.read(reader));
        checkVersion(Fields.of(header));
      } else {
        throw foreign();
      }
    }
    reader.endObject();
    if (replay == null
        || !"taskboard-state".equals(header.get("format"))
        || !header.containsKey("version")) {
      throw foreign();
    }
    replay.version = Fields.of(header).integer("version", 1, VERSION);
    long base = Fields.of(header).integer("base", 0, Long.MAX_VALUE);
    if (replay.commits < base) {
      throw Checks.invalid("it ends after commit " + replay.commits + " of at least " + base + ".");
    }
    return replay;
  }

  static Replay readCommits(JsonReader reader, Replay replay) throws IOException {
    reader.beginArray();
    while (reader.hasNext()) {
      replay.commits++;
      try {
        readCommit(reader, replay);
      } catch (BoardException e) {
        throw Checks.invalid(
            "commit " + replay.commits + ", at " + reader.getPath() + ": " + e.getMessage());
      }
    }
    reader.endArray();
    return replay;
  }

  private static void readCommit(JsonReader reader, Replay replay) throws IOException {
    Object number = null;
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      if (key.equals("n")) {
        number = JsonTree.read(reader);
      } else if (key.equals("removed")) {
        for (String removed :
            Loose.strings(key, requireNonNullElse(JsonTree.read(reader), List.of()))) {
          replay.changes.put(removed, null);
        }
      } else {
        readRecords(reader, kindOf(key), replay);
      }
    }
    reader.endObject();
    if (Loose.integer("n", number, 1, Long.MAX_VALUE) != replay.commits) {
      throw Checks.invalid("it has the number " + number + ", so a commit is missing or repeated.");
    }
  }

  private static void readRecords(JsonReader reader, Kind kind, Replay replay) throws IOException {
    reader.beginArray();
    while (reader.hasNext()) {
      Stored record = kind.read(Loose.object("a record", JsonTree.read(reader)));
      replay.changes.put(record.key(), record);
      replay.weight += record.weight();
    }
    reader.endArray();
  }

  private static Kind kindOf(String collection) {
    for (Kind kind : Kind.values()) {
      if (kind.collection().equals(collection)) {
        return kind;
      }
    }
    throw Checks.invalid("the key \"" + Wire.clip(collection, 60) + "\" is not known.");
  }

  private static void checkVersion(Fields header) {
    long version = header.integer("version", 1, Long.MAX_VALUE, VERSION);
    if (version > VERSION && "taskboard-state".equals(header.optional("format"))) {
      throw Checks.invalid(
          "it has the newer format version %s, and this Taskboard reads up to %s; upgrade Taskboard."
              .formatted(version, VERSION));
    }
  }

  private static BoardException foreign() {
    return Checks.invalid("it is not a Taskboard state file.");
  }
}
