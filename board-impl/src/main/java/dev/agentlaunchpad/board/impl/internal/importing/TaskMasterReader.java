package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads Task Master's {@code tasks.json}: {@code {"tasks": […]}}, or one of those for each tag.
 *
 * <p>There, a task is ready when its dependencies are done or cancelled, and so is a subtask of a
 * task in progress, whatever that task still waits for.
 */
final class TaskMasterReader {
  private static final String DEFAULT_TAG = "master";
  private static final Set<TaskField> SHARED_FIELDS =
      EnumSet.of(
          TaskField.ID,
          TaskField.TITLE,
          TaskField.DESCRIPTION,
          TaskField.PRIORITY,
          TaskField.DEPENDS_ON,
          TaskField.ASSIGNEE,
          TaskField.LABELS);

  private final ImportDraft draft;
  private final String prefix;
  private final List<String> begun = new ArrayList<>();

  private TaskMasterReader(ImportDraft draft, String prefix) {
    this.draft = draft;
    this.prefix = prefix;
  }

  /**
   * Whether tasks with these keys are Task Master's. A tasks file may have {@code dependencies}
   * too.
   */
  static boolean recognizes(Set<String> keys) {
    if (keys.contains("subtasks") || keys.contains("testStrategy")) {
      return ForeignTask.hasNoOwnField(keys);
    }
    return keys.contains("dependencies")
        && (keys.contains("status") || keys.contains("details"))
        && ForeignTask.hasNoOwnField(keys)
        && keys.stream()
            .map(TaskField::find)
            .allMatch(field -> field == null || SHARED_FIELDS.contains(field));
  }

  /** The tasks of each tag. Some files hold a tag's list bare, or all tags under {@code tags}. */
  static Map<String, List<?>> tags(Map<String, ?> root) {
    Map<String, List<?>> tags = new LinkedHashMap<>();
    root.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> tag && tag.get("tasks") instanceof List<?> tasks) {
            tags.put(name, tasks);
          } else if (name.equals("tags") && value instanceof Map<?, ?>) {
            tags.putAll(tags(Loose.object(name, value)));
          } else if (name.equals(DEFAULT_TAG) && value instanceof List<?> tasks) {
            tags.put(name, tasks);
          }
        });
    return tags;
  }

  /** Reports what stands beside the tasks, in the file and in each tag. */
  static void reportUnread(ImportDraft draft, Map<String, ?> json) {
    json.forEach(
        (key, value) -> {
          if (!tags(Collections.singletonMap(key, value)).isEmpty()) {
            if (value instanceof Map<?, ?>) {
              reportUnread(draft, Loose.object(key, value));
            }
          } else if (!Loose.fold(key).equals("tasks") && !ForeignTask.isEmpty(value)) {
            draft.omissions.add(ImportDraft.UNREAD_FIELD, key);
          }
        });
  }

  static void read(ImportDraft draft, List<?> untagged, Map<String, List<?>> tags) {
    new TaskMasterReader(draft, "").readTag("tasks", untagged);
    // Each tag counts from 1, so only one of them can keep its ids as they are.
    for (String tag :
        tags.keySet().stream()
            .sorted(Comparator.comparing(name -> !name.equals(DEFAULT_TAG)))
            .toList()) {
      new TaskMasterReader(draft, draft.tasks.isEmpty() ? "" : tag + ":")
          .readTag(tag, requireNonNull(tags.get(tag)));
    }
    draft.keepParentsOfFinishedWorkOpen();
  }

  private void readTag(String name, List<?> tasks) {
    readAll(name, tasks, null);
    Map<String, List<String>> children = draft.children();
    for (String id : begun) {
      boolean waits =
          draft.get(id).spec().dependsOn().stream()
              .map(draft.tasks::get)
              .anyMatch(other -> other == null || !other.isFinished());
      if (waits) {
        draft.detach(
            id,
            children.getOrDefault(id, List.of()),
            "since it has begun though it waits for other tasks");
      }
    }
  }

  private void readAll(String place, List<?> entries, @Nullable ImportedTask parent) {
    List<ForeignTask> tasks = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    for (Object entry : entries) {
      Map<String, ?> json =
          entry instanceof String title
              ? Map.of("title", title)
              : Loose.object(place + "[" + ids.size() + "]", entry);
      ForeignTask task = new ForeignTask(draft, json);
      String own = task.text("id");
      String id = idUnder(parent, own.isBlank() ? String.valueOf(ids.size() + 1) : own);
      if (own.isBlank()) {
        draft.omissions.add("Tasks without an id, which get their position as one", id);
      }
      tasks.add(task);
      ids.add(id);
    }
    Set<String> siblings = Set.copyOf(ids);
    for (int i = 0; i < ids.size(); i++) {
      ForeignTask task = tasks.get(i);
      String id = ids.get(i);
      Checks.at(place + "[" + i + "]", () -> readTask(task, id, parent, siblings));
    }
  }

  private String idUnder(@Nullable ImportedTask parent, String own) {
    return parent == null || own.contains(".") ? prefix + own : parent.id() + "." + own;
  }

  private ImportedTask readTask(
      ForeignTask task, String id, @Nullable ImportedTask parent, Set<String> siblings) {
    String word = task.text("status");
    task.named(id, task.text("title", "name"))
        .dependingOn(dependencies(task, id, parent, siblings))
        .describe(task.text("description"))
        .section("details", "Details")
        .section("acceptanceCriteria", "Acceptance criteria")
        .section("testStrategy", "Test strategy")
        .set(TaskField.LABELS, task.get("tags", "labels"))
        .set(TaskField.KIND, task.get("category"))
        .status(word)
        .ignore("parentId", "parentTaskId");
    if (parent != null) {
      task.set(TaskField.PARENT, parent.id()).set(TaskField.PRIORITY, parent.spec().priority());
      if (parent.isFinished() && !task.status().isFinal()) {
        String status = Wire.word(parent.status());
        task.status(parent.status(), "Part of task " + parent.id() + ", which was " + status + ".");
        draft.omissions.add(
            "Unfinished subtasks of a finished task, which come in " + status + " like it", id);
      }
    }
    List<?> subtasks = task.list("subtasks");
    ImportedTask added = task.set(TaskField.PRIORITY, task.get("priority")).add(List.of());
    if (Loose.fold(word).equals("inprogress") && !subtasks.isEmpty()) {
      begun.add(added.id());
    }
    readAll("subtasks", subtasks, added);
    return added;
  }

  private List<String> dependencies(
      ForeignTask task, String id, @Nullable ImportedTask parent, Set<String> siblings) {
    List<String> ids = new ArrayList<>();
    for (String named : task.dependencies()) {
      String sibling = idUnder(parent, named);
      String target = siblings.contains(sibling) && !sibling.equals(id) ? sibling : prefix + named;
      if (parent != null && target.equals(parent.id())) {
        draft.omissions.add("A subtask's dependency on its own task, which waits for it", id);
        continue;
      }
      if (!target.equals(sibling)) {
        draft.omissions.add(
            "Dependencies of a subtask that name no other subtask, taken as on a task",
            id + " on " + target);
      }
      ids.add(target);
    }
    return ids;
  }
}
