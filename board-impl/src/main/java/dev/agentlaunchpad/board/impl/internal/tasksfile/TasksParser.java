package dev.agentlaunchpad.board.impl.internal.tasksfile;

import com.squareup.moshi.JsonReader;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one tasks file: an object with {@code tasks}, or the bare list. */
public final class TasksParser {
  private final List<TaskSpec> tasks = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, String> unknownKeys = new LinkedHashMap<>();

  public List<TaskSpec> parse(JsonReader reader) throws IOException {
    read(reader);
    tasks.replaceAll(task -> TaskLink.withListsSplit(task, positions::containsKey));
    Set<String> circular = new HashSet<>();
    Cycles.find(positions.keySet(), this::parentOf, Integer.MAX_VALUE).forEach(circular::addAll);
    tasks.replaceAll(
        task ->
            task.parent() == null
                    || (positions.containsKey(task.parent()) && !circular.contains(task.id()))
                ? task
                : dependingOnParent(task));
    return tasks;
  }

  private List<String> parentOf(String id) {
    Integer position = positions.get(id);
    return position == null ? List.of() : TaskLink.PARENT.targets(tasks.get(position - 1));
  }

  /** Parents have to form a tree, so one that is unknown or circular counts as a dependency. */
  private static TaskSpec dependingOnParent(TaskSpec task) {
    Set<String> awaited = new LinkedHashSet<>(task.dependsOn());
    awaited.addAll(TaskLink.PARENT.targets(task));
    return task.toBuilder().parent(null).dependsOn(List.copyOf(awaited)).build();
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

  /** One for each unknown key, however often it came. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    unknownKeys.forEach(
        (key, place) ->
            warnings.add(
                "The unknown key \"" + Wire.clip(key, 60) + "\" is ignored (" + place + ")."));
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
      if (TaskField.find(key) == null) {
        unknownKeys.putIfAbsent(key, "first in " + place(json));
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
