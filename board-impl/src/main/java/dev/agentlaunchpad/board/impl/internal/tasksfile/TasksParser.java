package dev.agentlaunchpad.board.impl.internal.tasksfile;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Parses one tasks file: an object with {@code tasks}, or the bare list. */
public final class TasksParser {
  private final List<TaskSpec> tasks = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final Predicate<String> isTask = positions::containsKey;
  private final Map<String, String> unknownKeys = new LinkedHashMap<>();
  private final List<String> ignored = new ArrayList<>();

  /** By position, what a task lists under another name for {@code depends_on}. */
  private final Map<Integer, Map.Entry<String, List<String>>> aliased = new HashMap<>();

  public List<TaskSpec> parse(JsonReader reader) throws IOException {
    read(reader);
    for (int i = 0; i < tasks.size(); i++) {
      tasks.set(i, withDependencies(tasks.get(i), aliased.get(i)));
    }
    return FileParents.fitted(tasks, ignored::add);
  }

  /**
   * Release 1.0 left the other names free, so a list that names no task is about something else.
   */
  private TaskSpec withDependencies(
      TaskSpec task, Map.@Nullable Entry<String, List<String>> alias) {
    if (alias == null) {
      return TaskLink.withListsSplit(task, isTask);
    }
    TaskSpec linked =
        TaskLink.withListsSplit(task.toBuilder().dependsOn(alias.getValue()).build(), isTask);
    boolean isOnlyList = task.dependsOn().isEmpty();
    if (isOnlyList && linked.dependsOn().stream().anyMatch(isTask)) {
      return linked;
    }
    if (!task.dependsOn().containsAll(linked.dependsOn())) {
      String why = isOnlyList ? "it names no task of this file" : "the task has depends_on too";
      ignored.add(
          "The key \""
              + alias.getKey()
              + "\" of task \""
              + task.id()
              + "\" is ignored, as "
              + why
              + ".");
    }
    return TaskLink.withListsSplit(task, isTask);
  }

  private List<TaskSpec> read(JsonReader reader) throws IOException {
    if (reader.peek() != JsonReader.Token.BEGIN_OBJECT) {
      return readTasks(reader);
    }
    boolean found = false;
    reader.beginObject();
    while (reader.hasNext()) {
      String key = reader.nextName();
      if (!Loose.fold(key).equals("tasks")) {
        unknownKeys.putIfAbsent(key, "at the top");
        reader.skipValue();
      } else if (found) {
        throw Checks.invalid("\"tasks\" is given twice; keep one list.");
      } else {
        found = true;
        readTasks(reader);
      }
    }
    reader.endObject();
    if (!found) {
      throw wrongShape();
    }
    return tasks;
  }

  /** One for each unknown key, however often it came, and for each value that is ignored. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    unknownKeys.forEach(
        (key, place) ->
            warnings.add(
                MetaRecord.Feed.UNKNOWN_KEY
                    + Wire.clip(key, 60)
                    + "\" is ignored ("
                    + place
                    + ")."));
    warnings.addAll(ignored);
    return warnings;
  }

  private List<TaskSpec> readTasks(JsonReader reader) throws IOException {
    if (reader.peek() != JsonReader.Token.BEGIN_ARRAY) {
      throw wrongShape();
    }
    reader.beginArray();
    while (reader.hasNext()) {
      Object entry = JsonTree.read(reader);
      try {
        add(Loose.object("a task", entry));
      } catch (BoardException e) {
        throw Checks.invalid(place(entry) + ": " + e.getMessage());
      }
    }
    reader.endArray();
    return tasks;
  }

  private void add(Map<String, ?> json) {
    for (Iterator<String> keys = json.keySet().iterator(); keys.hasNext(); ) {
      String key = keys.next();
      TaskField field = TaskField.find(key);
      if (field == null) {
        unknownKeys.putIfAbsent(key, "first in " + place(json));
        keys.remove();
      } else if (TaskField.isDependencyAlias(key)) {
        if (fits(key, json)) {
          noteAlias(key, json);
        }
        keys.remove();
      } else if (field.cameLater() && !fits(key, json)) {
        keys.remove();
      }
    }
    TaskSpec task = TaskSpec.fromFields(json);
    String id = task.id();
    if (id == null) {
      throw Checks.invalid("id is missing or empty; give the task one.");
    }
    Integer first = positions.putIfAbsent(id, tasks.size() + 1);
    if (first != null) {
      throw Checks.invalid(
          "the id is repeated, as task " + first + " has it too; make each unique.");
    }
    tasks.add(task);
  }

  private void noteAlias(String key, Map<String, ?> json) {
    List<String> ids = new ArrayList<>(Fields.of(json).strings(key));
    Map.Entry<String, List<String>> earlier = aliased.get(tasks.size());
    if (earlier != null) {
      earlier.getValue().addAll(ids);
    } else if (!ids.isEmpty()) {
      aliased.put(tasks.size(), Map.entry(key, ids));
    }
  }

  /** A file of release 1.0 may use a newer key for something else, which must not make it fail. */
  private boolean fits(String key, Map<String, ?> json) {
    try {
      TaskField.resolve(Collections.singletonMap(key, json.get(key))).forEach(TaskField::read);
      return true;
    } catch (BoardException e) {
      ignored.add("A value of " + place(json) + " is ignored: " + e.getMessage());
      return false;
    }
  }

  private String place(@Nullable Object entry) {
    Object id = entry instanceof Map<?, ?> json ? json.get("id") : null;
    return "task "
        + (tasks.size() + 1)
        + (id == null ? "" : " \"" + Wire.clip(id.toString(), 60) + "\"");
  }

  private static BoardException wrongShape() {
    return Checks.invalid(
        "it has no list of tasks; write {\"tasks\": [{\"id\": …, \"title\": …}]}.");
  }
}
