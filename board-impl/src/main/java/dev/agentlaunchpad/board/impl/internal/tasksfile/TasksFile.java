package dev.agentlaunchpad.board.impl.internal.tasksfile;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

/**
 * A tasks file that has been read.
 *
 * @param unknownKeys one warning for each key that no field has
 */
public record TasksFile(
    Path path, String fingerprint, List<TaskSpec> tasks, List<String> unknownKeys) {
  private static final int WARNINGS_OF_A_KIND = 20;

  /** Reads a file, or refuses it naming the file, the task or place, and the cause. */
  public static TasksFile read(Path path) {
    Fingerprint fingerprint = new Fingerprint();
    TasksParser parser = new TasksParser();
    List<TaskSpec> tasks =
        stream(path, fingerprint, in -> JsonOrYaml.parse(in, path.toString(), parser::parse));
    return new TasksFile(path, fingerprint.toString(), tasks, parser.warnings());
  }

  /** The {@link #fingerprint} that reading the file would give, at a fraction of the cost. */
  public static String fingerprintOf(Path path) {
    Fingerprint fingerprint = new Fingerprint();
    stream(path, fingerprint, in -> in.transferTo(OutputStream.nullOutputStream()));
    return fingerprint.toString();
  }

  /** Refuses a file that is missing, unreadable or too large, without reading it. */
  public static void checkReadable(Path path) {
    stream(path, new Fingerprint(), in -> true);
  }

  /** What is odd about the file, given which other ids are on the board. */
  public List<String> warnings(Predicate<String> onBoard) {
    Map<String, TaskSpec> byId = new LinkedHashMap<>();
    tasks.forEach(task -> byId.put(requireNonNull(task.id()), task));
    List<String> unknown = new ArrayList<>();
    List<String> repeated = new ArrayList<>();
    Map<String, String> byDedupeKey = new HashMap<>();
    for (TaskSpec task : tasks) {
      for (String id : task.dependsOn()) {
        if (!byId.containsKey(id) && !onBoard.test(id)) {
          unknown.add(
              "Task \""
                  + task.id()
                  + "\" depends on the unknown task \""
                  + id
                  + "\", so it is never ready.");
        }
      }
      String first =
          task.dedupeKey() == null
              ? null
              : byDedupeKey.putIfAbsent(task.dedupeKey(), requireNonNull(task.id()));
      if (first != null) {
        repeated.add("Tasks \"" + first + "\" and \"" + task.id() + "\" have the same dedupe_key.");
      }
    }
    List<String> warnings = new ArrayList<>(firstFew(unknownKeys));
    warnings.addAll(firstFew(unknown));
    warnings.addAll(firstFew(repeated));
    for (List<String> cycle : WaitGraph.of(byId).idsOfCycles(byId.keySet(), WARNINGS_OF_A_KIND)) {
      warnings.add(
          "The tasks of the dependency cycle " + Cycles.describe(cycle) + " are never ready.");
    }
    return warnings;
  }

  private static List<String> firstFew(List<String> warnings) {
    if (warnings.size() <= WARNINGS_OF_A_KIND) {
      return warnings;
    }
    List<String> few = new ArrayList<>(warnings.subList(0, WARNINGS_OF_A_KIND));
    few.add("There are " + (warnings.size() - WARNINGS_OF_A_KIND) + " more like the last.");
    return few;
  }

  private interface StreamReader<T> {
    T read(InputStream in) throws IOException;
  }

  private static <T> T stream(Path path, Fingerprint fingerprint, StreamReader<T> reader) {
    return Checks.at(
        "Tasks file " + path,
        () -> {
          try (InputStream in = new CheckedInputStream(JsonFiles.open(path), fingerprint)) {
            return reader.read(in);
          } catch (IOException e) {
            throw Checks.invalid(IoFailures.cause(e) + ".");
          } catch (OutOfMemoryError e) {
            // Reading changes nothing, so a running server can go on with the board that it has.
            throw Checks.invalid("it does not fit in Java's heap; raise -Xmx.");
          }
        });
  }

  /** Two unlike checksums and the length. Loading SHA-256 would add to every start. */
  private static final class Fingerprint implements Checksum {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private long length;

    @Override
    public void update(int b) {
      update(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void update(byte[] bytes, int offset, int count) {
      first.update(bytes, offset, count);
      second.update(bytes, offset, count);
      length += count;
    }

    @Override
    public long getValue() {
      return first.getValue() << 32 | second.getValue();
    }

    @Override
    public void reset() {
      first.reset();
      second.reset();
      length = 0;
    }

    @Override
    public String toString() {
      return Long.toHexString(getValue()) + "-" + length;
    }
  }
}
