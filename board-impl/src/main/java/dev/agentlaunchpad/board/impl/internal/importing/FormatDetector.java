package dev.agentlaunchpad.board.impl.internal.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshot;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which format a plan has, and hands it to the reader for that. */
record FormatDetector(Path path, Set<ImportOption> options, Path projectFolder, Instant now) {
  private static final int OPENING_BYTES = 4096;

  /** A list of tasks, at the top or under its key, in a text without checkboxes or front matter. */
  private static final Pattern YAML_TASKS =
      Pattern.compile("(?ms)(?!.*[-*+] \\[[ xX]] |.*^---\\s.*^---\\s).*^(tasks:|- (id|title): )");

  ImportDraft read() throws IOException {
    ImportDraft draft =
        Files.isDirectory(path) ? readFolder() : isMarkdown() ? readMarkdown() : readData();
    boolean hasOrder = draft.format == Format.MARKDOWN || draft.format == Format.RALPH;
    if (options.contains(ImportOption.PARALLEL) && !hasOrder) {
      draft.hints.add("--parallel changes nothing here: this format states its dependencies.");
    }
    if (options.contains(ImportOption.BY_SECTION) && draft.format != Format.MARKDOWN) {
      draft.hints.add("--by-section changes nothing here: it is for checklists.");
    }
    return draft;
  }

  private boolean isInput() {
    return options.contains(ImportOption.STANDARD_INPUT);
  }

  private String name() {
    return String.valueOf((isInput() ? PlanSource.INPUT.path() : path).getFileName())
        .toLowerCase(Locale.ROOT);
  }

  private boolean isMarkdown() throws IOException {
    // Markdown may open with a bracket too, but not as a list of objects does.
    return !name().matches("(?s).*\\.(json[lc]?|ndjson)")
        && !isYaml()
        && !opening().matches("(?s)\\s*+(\\{\\s*+[\"}].*|\\[\\s*+(\\{.*|]\\s*+)|)");
  }

  /** Standard input has no name to tell YAML by. */
  private boolean isYaml() throws IOException {
    return isInput() ? YAML_TASKS.matcher(opening()).lookingAt() : Checks.isYaml(name());
  }

  private String opening() throws IOException {
    try (InputStream in = JsonFiles.open(path)) {
      return new String(in.readNBytes(OPENING_BYTES), UTF_8).replace("\uFEFF", "");
    }
  }

  private ImportDraft readFolder() throws IOException {
    ImportDraft draft = new ImportDraft(Format.BACKLOG, now);
    BacklogReader.readFolder(draft, source(draft, BacklogReader.locate(path)));
    return draft;
  }

  private ImportDraft readMarkdown() throws IOException {
    String text = ImportFile.textOf(path);
    ImportDraft draft =
        new ImportDraft(BacklogFile.recognizes(text) ? Format.BACKLOG : Format.MARKDOWN, now);
    if (draft.format == Format.BACKLOG) {
      BacklogReader.readTask(draft, source(draft, path), text);
    } else {
      ChecklistReader.read(draft, text, source(draft, path), options);
    }
    return draft;
  }

  private PlanSource source(ImportDraft draft, Path plan) throws IOException {
    PlanSource source = isInput() ? PlanSource.INPUT : PlanSource.of(plan, projectFolder);
    if (source.isUntracked()) {
      draft.hints.add(
          "Git does not track "
              + source.shown()
              + ", so agents in other worktrees are pointed at this copy. Commit it with its specification.");
    }
    return source;
  }

  private ImportDraft readData() throws IOException {
    List<@Nullable Object> values;
    try (InputStream in = JsonFiles.open(path)) {
      values = JsonOrYaml.parse(in, isYaml() ? ".yaml" : ".json", FormatDetector::topValues);
    }
    Object first = values.get(0);
    if (values.size() == 1 && first instanceof List<?> list) {
      return RalphReader.isStory(ForeignTask.keysOf(list))
          ? readRalph(Map.of("stories", list))
          : readList(list, /* isJsonLines= */ false);
    }
    if (values.size() > 1 || !(first instanceof Map<?, ?>)) {
      return readList(values, /* isJsonLines= */ true);
    }
    Map<String, ?> root = Loose.object("it", first);
    if (Snapshot.isSnapshot(root)) {
      return readSnapshot();
    }
    if (RalphReader.recognizes(root)) {
      return readRalph(root);
    }
    List<?> tasks = tasksIn(root);
    Map<String, List<?>> tags = TaskMasterReader.tags(root);
    if (ForeignTask.isEmpty(tasks)
        ? !tags.isEmpty()
        : TaskMasterReader.recognizes(ForeignTask.keysOf(requireNonNull(tasks)))) {
      ImportDraft draft = new ImportDraft(Format.TASK_MASTER, now);
      TaskMasterReader.read(draft, requireNonNullElse(tasks, List.of()), tags);
      TaskMasterReader.reportUnread(draft, root);
      return draft;
    }
    return tasks == null ? readList(values, /* isJsonLines= */ true) : readTasksFile(root, tasks);
  }

  private ImportDraft readRalph(Map<String, ?> root) throws IOException {
    ImportDraft draft = new ImportDraft(Format.RALPH, now);
    RalphReader.read(draft, root, source(draft, path), !options.contains(ImportOption.PARALLEL));
    return draft;
  }

  private ImportDraft readList(List<?> entries, boolean isJsonLines) {
    Set<String> keys = ForeignTask.keysOf(entries);
    if (BeadsReader.recognizes(keys, isJsonLines)) {
      ImportDraft draft = new ImportDraft(Format.BEADS, now);
      BeadsReader.read(draft, entries);
      return draft;
    }
    if (TaskMasterReader.recognizes(keys)) {
      ImportDraft draft = new ImportDraft(Format.TASK_MASTER, now);
      TaskMasterReader.read(draft, entries, Map.of());
      return draft;
    }
    if (GitHubReader.recognizes(entries, keys)) {
      ImportDraft draft = new ImportDraft(Format.GITHUB, now);
      GitHubReader.read(draft, entries, keys);
      return draft;
    }
    List<String> folded = keys.stream().map(Loose::fold).toList();
    if (isJsonLines
        ? !folded.containsAll(Set.of("id", "title"))
        : !entries.isEmpty() && !folded.contains("id") && !folded.contains("title")) {
      throw Format.unknown(
          "it is not Task Master's tasks.json, a Beads export, gh's list of issues, Ralph's prd.json, a tasks file or a snapshot.");
    }
    return readTasksFile(entries, entries);
  }

  private ImportDraft readTasksFile(Object document, List<?> entries) {
    ImportDraft draft = new ImportDraft(Format.TASKBOARD, now);
    OwnFormats.readTasksFile(draft, document, entries);
    return draft;
  }

  private ImportDraft readSnapshot() throws IOException {
    ImportDraft draft = new ImportDraft(Format.SNAPSHOT, now);
    draft.planName = PlanSource.slug(name().replaceFirst("\\.[^.]*$", ""));
    try (InputStream in = JsonFiles.open(path)) {
      OwnFormats.readSnapshot(draft, Snapshot.read(in, now));
    }
    return draft;
  }

  private static @Nullable List<?> tasksIn(Map<String, ?> root) {
    for (Map.Entry<String, ?> entry : root.entrySet()) {
      if (Loose.fold(entry.getKey()).equals("tasks") && entry.getValue() instanceof List<?> tasks) {
        return tasks;
      }
    }
    return null;
  }

  /** One value, or one for each line of JSON Lines. */
  private static List<@Nullable Object> topValues(JsonReader json) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (boolean more = true; more; ) {
      values.add(JsonTree.read(json));
      // Moshi goes on to a second top value only while it is lenient.
      json.setLenient(true);
      JsonReader.Token next = json.peek();
      json.setLenient(false);
      more = next == JsonReader.Token.BEGIN_OBJECT;
    }
    return values;
  }
}
