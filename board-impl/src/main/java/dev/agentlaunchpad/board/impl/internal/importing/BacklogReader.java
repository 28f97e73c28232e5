package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a Backlog.md folder: the tasks in {@code tasks} and {@code completed}. */
final class BacklogReader {
  private final ImportDraft draft;
  private final List<BacklogFile> files = new ArrayList<>();

  /**
   * The first id that comes to each of the {@linkplain #keysOf keys} by which a link may name it.
   */
  private final Map<String, String> idsByKey = new HashMap<>();

  /** The columns of the project's board, from "not begun" to "done". */
  private List<String> statuses = List.of();

  private BacklogReader(ImportDraft draft) {
    this.draft = draft;
  }

  /** The Backlog.md folder that this is, holds or is the {@code tasks} of. */
  static Path locate(Path folder) throws IOException {
    Path real = folder.toRealPath();
    return Stream.of(
            real.resolve("backlog"),
            real.resolve(".backlog"),
            real,
            real.endsWith("tasks") ? real.resolveSibling("") : real)
        .filter(
            found ->
                Files.isDirectory(found.resolve("tasks"))
                    || Files.isDirectory(found.resolve("completed")))
        .findFirst()
        .orElseThrow(BacklogReader::noBacklog);
  }

  private static BoardException noBacklog() {
    return Checks.invalid(
        "it is a folder without the tasks of Backlog.md; name a file, such as its tasks.md.");
  }

  static void readFolder(ImportDraft draft, PlanSource folder) throws IOException {
    BacklogReader reader = new BacklogReader(draft);
    Stream.concat(
            Stream.of(folder.path().resolve("config.yml")),
            Stream.iterate(folder.path(), Objects::nonNull, Path::getParent)
                .map(above -> above.resolve("backlog.config.yml")))
        .filter(Files::exists)
        .findFirst()
        .ifPresent(reader::readConfig);
    for (String part : List.of("tasks", "completed")) {
      for (Path file : markdownIn(folder.path().resolve(part))) {
        PlanSource source = folder.of(file);
        Checks.at(source.shown(), () -> reader.readFile(source, ImportFile.textOf(file)));
      }
    }
    if (reader.files.isEmpty()) {
      throw noBacklog();
    }
    List<BacklogFile> tasks = reader.withoutOlderCopies();
    for (String part : List.of("archive/tasks", "archive/drafts", "drafts")) {
      for (Path file : markdownIn(folder.path().resolve(part))) {
        String id = BacklogFile.idInName(file);
        draft.omissions.add(part.startsWith("archive") ? "The archive" : "Drafts", id);
        // The tool gives an archived task's id out again.
        if (part.equals("archive/tasks")
            && reader.resolve(id).equals(id)
            && !reader.idsByKey.containsValue(id)) {
          keysOf(id).forEach(key -> reader.idsByKey.put(key, id));
          draft.abandoned.add(id);
        }
      }
    }
    reader.addAll(tasks);
  }

  static void readTask(ImportDraft draft, PlanSource source, String text) {
    BacklogReader reader = new BacklogReader(draft);
    reader.readFile(source, text);
    reader.addAll(reader.withoutOlderCopies());
  }

  private static List<Path> markdownIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".md") && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private void readConfig(Path config) {
    try {
      statuses =
          Fields.of(Loose.object("it", JsonOrYaml.yaml(ImportFile.textOf(config))))
              .strings("statuses")
              .stream()
              .map(Loose::fold)
              .toList();
    } catch (BoardException e) {
      draft.omissions.add(config.getFileName() + ", for the statuses: " + e.getMessage());
    }
  }

  /** Returns whether it is a task. */
  private boolean readFile(PlanSource source, String text) {
    BacklogFile file = BacklogFile.read(draft, source, text);
    if (file == null) {
      draft.omissions.add("Files without front matter or an id", source.shown());
    }
    return file != null && files.add(file);
  }

  /** Branches that were merged leave copies of a task, and different tasks under one id. */
  private List<BacklogFile> withoutOlderCopies() {
    Map<List<String>, BacklogFile> newest = new LinkedHashMap<>();
    for (BacklogFile file : files) {
      newest.merge(
          List.of(keysOf(file.id()).get(0), file.fields().text("title")),
          file,
          (earlier, later) -> {
            draft.omissions.add(
                "The older copy of a task that has two; the newer counts", file.id());
            return earlier.changedAt().compareTo(later.changedAt()) > 0 ? earlier : later;
          });
    }
    newest
        .values()
        .forEach(file -> keysOf(file.id()).forEach(key -> idsByKey.putIfAbsent(key, file.id())));
    return List.copyOf(newest.values());
  }

  /**
   * The tool heeds neither case nor leading zeros, and a link may have an earlier prefix or none.
   */
  private static List<String> keysOf(String id) {
    String key = id.toLowerCase(Locale.ROOT).replaceAll("(?<!\\d)0++(?=\\d)", "");
    return List.of(key, key.startsWith("draft") ? key : key.replaceFirst("^\\D++(?=\\d)", ""));
  }

  private String resolve(String link) {
    return keysOf(link).stream()
        .map(idsByKey::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(link);
  }

  private void addAll(List<BacklogFile> tasks) {
    tasks.forEach(file -> Checks.at(file.source().shown(), () -> add(file)));
    draft.keepParentsOfFinishedWorkOpen();
  }

  private ImportedTask add(BacklogFile file) {
    ForeignTask task = file.fields();
    String parent = task.text("parent_task_id", "parent");
    task.named(file.id(), task.text("title").strip())
        .set(TaskField.PRIORITY, task.get("priority"))
        .set(TaskField.LABELS, task.get("labels"))
        .set(TaskField.KIND, task.get("type"))
        .set(TaskField.PARENT, parent.isEmpty() ? null : resolve(parent))
        .dependingOn(task.dependencies().stream().map(this::resolve).toList())
        .describe(file.description())
        .section("references", "References")
        .section("documentation", "Documentation")
        .criteria(file.criteria())
        .citing(file.source().footer());
    String word = task.text("status");
    int column = statuses.indexOf(Loose.fold(word));
    Status usual = ForeignTask.usualStatus(word);
    if (file.isIn("completed")
        ? usual != Status.CANCELLED
        : usual == null && column > 0 && column == statuses.size() - 1) {
      task.status(Status.SUBMITTED, draft.format.marked(word));
    } else if (usual != null || column != 0) {
      task.status(word);
    }
    return task.add(List.of());
  }
}
