package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Task Master's {@code tasks.json}: {@code {"tasks": […]}}, or one of those for each tag. */
final class TaskMasterReader {
  private static final String DEFAULT_TAG = "master";
  private static final List<Map.Entry<String, String>> SECTIONS =
      List.of(
          Map.entry("details", "Details"),
          Map.entry("acceptanceCriteria", "Acceptance criteria"),
          Map.entry("testStrategy", "Test strategy"));
  private static final Set<String> READ =
      Set.of(
          "id",
          "title",
          "description",
          "details",
          "acceptanceCriteria",
          "testStrategy",
          "status",
          "priority",
          "dependencies",
          "subtasks",
          "tags",
          "category",
          "parentId",
          "parentTaskId");

  /** The ranks put Task Master's default on the board's. */
  private enum Priority {
    CRITICAL(1),
    HIGH(2),
    MEDIUM(3),
    LOW(4);

    final int rank;

    Priority(int rank) {
      this.rank = rank;
    }
  }

  private final ImportDraft draft;
  private final String prefix;

  private TaskMasterReader(ImportDraft draft, String prefix) {
    this.draft = draft;
    this.prefix = prefix;
  }

  static boolean recognizes(Map<String, ?> root) {
    if (!(root.get("tasks") instanceof List<?> tasks)) {
      return !tags(root).isEmpty();
    }
    Set<Object> keys = new HashSet<>();
    for (Object task : tasks) {
      if (task instanceof Map<?, ?> json) {
        keys.addAll(json.keySet());
      }
    }
    return !Collections.disjoint(keys, Set.of("dependencies", "subtasks", "testStrategy"))
        && Collections.disjoint(keys, Set.of("depends_on", "reward_shares"));
  }

  static ImportDraft read(Map<String, ?> root) {
    ImportDraft draft = new ImportDraft();
    if (root.get("tasks") instanceof List<?>) {
      new TaskMasterReader(draft, "").readTag(root);
    }
    // Each tag counts from 1, so only one of them can keep its ids as they are.
    for (String tag : tags(root)) {
      TaskMasterReader reader = new TaskMasterReader(draft, draft.tasks.isEmpty() ? "" : tag + ":");
      Checks.at(tag, () -> reader.readTag(Loose.object(tag, root.get(tag))));
    }
    draft.inheritDependencies();
    return draft;
  }

  private static List<String> tags(Map<String, ?> root) {
    return root.keySet().stream()
        .filter(key -> root.get(key) instanceof Map<?, ?> tag && tag.get("tasks") instanceof List)
        .sorted(Comparator.comparing(tag -> !tag.equals(DEFAULT_TAG)))
        .toList();
  }

  private List<ImportedTask> readTag(Map<String, ?> tag) {
    return Fields.of(tag).objects("tasks", this::readTask);
  }

  private ImportedTask readTask(Map<String, ?> json) {
    Fields fields = Fields.of(json);
    String id = prefix + fields.string("id");
    List<String> dependencies = dependencies(fields).stream().map(prefix::concat).toList();
    ImportedTask task = add(json, id, dependencies, null);
    Set<String> siblings =
        Set.copyOf(fields.objects("subtasks", sub -> subtaskId(id, Fields.of(sub).string("id"))));
    draft.imply(id, fields.objects("subtasks", sub -> readSubtask(sub, task, siblings).id()));
    return task;
  }

  private ImportedTask readSubtask(Map<String, ?> json, ImportedTask parent, Set<String> siblings) {
    Fields fields = Fields.of(json);
    String id = subtaskId(parent.id(), fields.string("id"));
    List<String> dependencies = new ArrayList<>();
    for (String named : dependencies(fields)) {
      // A bare number is a sibling if there is one, and otherwise a task.
      String sibling = subtaskId(parent.id(), named);
      String target = siblings.contains(sibling) && !sibling.equals(id) ? sibling : prefix + named;
      if (target.equals(parent.id())) {
        draft.omissions.add("A subtask's dependency on its own task, which waits for it", id);
      } else {
        dependencies.add(target);
      }
    }
    draft.parents.put(id, parent.id());
    return add(json, id, dependencies, parent);
  }

  private String subtaskId(String parentId, String own) {
    return own.contains(".") ? prefix + own : parentId + "." + own;
  }

  /** A subtask may be named by a number, such as 3.2. */
  private static List<String> dependencies(Fields fields) {
    if (!fields.has("dependencies")) {
      return List.of();
    }
    List<String> ids = new ArrayList<>();
    for (Object entry : Loose.list(fields.required("dependencies"))) {
      boolean dotted = entry instanceof Number && entry.toString().matches("\\d+\\.0*[1-9]\\d*");
      ids.add(dotted ? entry.toString() : Loose.string("each of dependencies", entry));
    }
    return ids;
  }

  private ImportedTask add(
      Map<String, ?> json, String id, List<String> dependencies, @Nullable ImportedTask parent) {
    Fields fields = Fields.of(json);
    TaskSpec.Builder spec =
        TaskSpec.builder(fields.string("title"))
            .id(id)
            .dependsOn(dependencies)
            .description(Description.of(fields, SECTIONS))
            .labels(fields.strings("tags"))
            .kind(fields.optionalString("category"));
    if (fields.optional("priority") instanceof Number) {
      spec.priority((int) fields.integer("priority", 0, Integer.MAX_VALUE));
    } else if (fields.has("priority")) {
      spec.priority(fields.word("priority", Priority.class).rank);
    } else if (parent != null) {
      spec.priority(parent.spec().priority());
    }
    String word = requireNonNullElse(fields.optionalString("status"), "pending");
    Status status = status(id, word);
    String note = status == Status.OPEN ? null : "Marked \"" + word + "\" in Task Master.";
    if (parent != null && parent.status() != Status.OPEN && status == Status.OPEN) {
      status = parent.status();
      note = "Part of task " + parent.id() + ". " + parent.note();
    }
    if (status == Status.CANCELLED) {
      draft.abandoned.add(id);
    }
    ImportedTask task = new ImportedTask(spec.build(), status, note, List.of());
    draft.add(task);
    draft.omissions.addFields(json, READ);
    return task;
  }

  private Status status(String id, String word) {
    return switch (Loose.fold(word)) {
      case "pending", "todo" -> Status.OPEN;
      case "done", "completed" -> Status.SUBMITTED;
      case "cancelled", "canceled" -> Status.CANCELLED;
      case "inprogress" -> {
        draft.omissions.add("That work had begun, as nobody holds a lease; these are open", id);
        yield Status.OPEN;
      }
      case "blocked", "deferred" -> Status.BLOCKED;
      default -> {
        draft.omissions.add("The status \"" + Wire.clip(word, 60) + "\"; these are on hold", id);
        yield Status.BLOCKED;
      }
    };
  }
}
