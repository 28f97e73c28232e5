package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksParser;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Boards to start from, by name: {@code NAME.json} in the operator's folder, or else built in. */
public final class Fixtures {
  private static final List<String> BUILT_IN = List.of("sprint_demo");
  private static final String EXTENSION = ".json";

  private final @Nullable Path folder;

  public Fixtures(@Nullable Path folder) {
    this.folder = folder;
  }

  /** The names, sorted. */
  public List<String> names() {
    Set<String> names = new TreeSet<>(BUILT_IN);
    names.addAll(files().keySet());
    return List.copyOf(names);
  }

  /** The fixture as a snapshot whose last event happens now. */
  public Snapshot load(String name, Instant now, Consumer<String> warnings) {
    Path file = files().get(name);
    if (file == null && !BUILT_IN.contains(name)) {
      throw new BoardException(
          ErrorCode.FIXTURE_NOT_FOUND,
          "There is no fixture \"%s\". Use one of: %s."
              .formatted(Wire.clip(name, 60), Wire.clip(String.join(", ", names()), 2000)));
    }
    String place = "Fixture " + name;
    return Checks.at(
        place, () -> read(file, name, now, warning -> warnings.accept(place + ": " + warning)));
  }

  private static Snapshot read(
      @Nullable Path file, String name, Instant now, Consumer<String> warnings) {
    try (InputStream in =
        file != null
            ? JsonFiles.open(file)
            : requireNonNull(Fixtures.class.getResourceAsStream(name + EXTENSION))) {
      PackedText text = Snapshot.pack(in);
      if (!Snapshot.isSnapshot(SnapshotReader.header(text))) {
        text = fromTasksFile(text, now, warnings);
      }
      return new Snapshot(text, now, /* asOfNow= */ true, share -> {});
    } catch (IOException e) {
      throw Checks.invalid(IoFailures.cause(e) + ".");
    }
  }

  private static PackedText fromTasksFile(PackedText text, Instant now, Consumer<String> warnings) {
    TasksParser parser = new TasksParser();
    Origin origin = new Origin(Origin.Source.ADDED, null, now, 0, null);
    List<TaskRecord> tasks =
        text.parse(parser::parse).stream().map(spec -> TaskRecord.fresh(spec, origin)).toList();
    parser.warnings().forEach(warnings);
    return SnapshotWriter.write(
        kind -> kind == Kind.TASK ? tasks : List.of(), MetaRecord.NONE, now, () -> {});
  }

  /** A name is only ever looked up in this listing, so none can lead out of the folder. */
  private Map<String, Path> files() {
    if (folder == null) {
      return Map.of();
    }
    Map<String, Path> files = new HashMap<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "[!.]*" + EXTENSION)) {
      Path inside = folder.toRealPath();
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (Files.isRegularFile(entry)) {
          Path real = entry.toRealPath();
          if (real.startsWith(inside)) {
            files.put(name.substring(0, name.length() - EXTENSION.length()), real);
          }
        }
      }
    } catch (IOException e) {
      String cause =
          e instanceof NotDirectoryException ? "it is not a folder" : IoFailures.cause(e);
      throw Checks.invalid("The fixtures folder " + folder + " cannot be read: " + cause + ".");
    }
    return files;
  }
}
