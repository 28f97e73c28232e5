package dev.agentlaunchpad.board.impl.internal.importing;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.json.JsonInput;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshot;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file to import, read in whichever format its content shows. */
public final class ImportFile {
  private final String format;
  private final ImportDraft draft;

  private ImportFile(String format, ImportDraft draft) {
    this.format = format;
    this.draft = draft;
  }

  /** Reads a file, or refuses it naming the file, the place and the cause. */
  public static ImportFile read(Path path) {
    Optional<ImportFile> foreign =
        Checks.at(
            "Cannot import " + path,
            () -> {
              try (InputStream in = JsonInput.open(path)) {
                return JsonInput.parse(in, Limits.FILE_BYTES, ImportFile::readForeign);
              } catch (IOException e) {
                throw Checks.invalid(IoFailures.cause(e) + ".");
              }
            });
    return foreign.orElseGet(() -> of(TasksFile.read(path)));
  }

  /** Works out what to add to a board, given its stored task for each id. Changes nothing. */
  public ImportPlan fitTo(Function<String, @Nullable TaskRecord> board) {
    return new ImportFitting(draft, board).plan(format);
  }

  /** Empty for what can only be a tasks file. */
  private static Optional<ImportFile> readForeign(JsonReader json) throws IOException {
    Object first = JsonTree.read(json);
    if (first instanceof List<?> list && list.stream().anyMatch(BeadsReader::isIssue)) {
      BeadsReader beads = new BeadsReader();
      list.forEach(beads::read);
      return Optional.of(new ImportFile("beads", beads.finish()));
    }
    if (!(first instanceof Map<?, ?>)) {
      return Optional.empty();
    }
    Map<String, ?> top = Loose.object("it", first);
    if (Snapshot.isSnapshot(top)) {
      throw Checks.invalid("it is a snapshot; use restore.");
    }
    if (TaskMasterReader.recognizes(top)) {
      return Optional.of(new ImportFile("task-master", TaskMasterReader.read(top)));
    }
    if (top.keySet().stream().anyMatch(key -> Loose.fold(key).equals("tasks"))) {
      return Optional.empty();
    }
    if (!top.containsKey("id") && !top.containsKey("_type")) {
      throw Checks.invalid("it is not Task Master's tasks.json, a Beads export or a tasks file.");
    }
    BeadsReader beads = new BeadsReader();
    beads.read(top);
    while (hasAnother(json)) {
      beads.read(JsonTree.read(json));
    }
    return Optional.of(new ImportFile("beads", beads.finish()));
  }

  /** Moshi goes on to a second top value only while it is lenient. */
  private static boolean hasAnother(JsonReader json) throws IOException {
    json.setLenient(true);
    boolean more = json.peek() != JsonReader.Token.END_DOCUMENT;
    json.setLenient(false);
    return more;
  }

  private static ImportFile of(TasksFile file) {
    ImportDraft draft = new ImportDraft();
    file.tasks().forEach(spec -> draft.add(new ImportedTask(spec, Status.OPEN, null, List.of())));
    file.unknownKeys().forEach(draft.omissions::add);
    return new ImportFile("taskboard", draft);
  }
}
