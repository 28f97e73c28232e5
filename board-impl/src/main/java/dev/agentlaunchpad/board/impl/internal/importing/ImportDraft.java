package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.internal.model.TaskLink;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tasks of one file, gathered by its reader before they are fitted to a board. */
final class ImportDraft {
  static final String REPEATED_ID = "Repeated ids, made unique";
  static final String UNREAD_FIELD = "Fields that a task has no place for";

  final Format format;
  final Instant now;
  final Omissions omissions = new Omissions();
  final List<String> hints = new ArrayList<>();
  final Map<String, ImportedTask> tasks = new LinkedHashMap<>();

  /** The dependencies that the file does not list, which are the first to give way in a cycle. */
  final Set<WaitGraph.Link> implied = new HashSet<>();

  /** The ids that hold nothing up in their own tool, though they will never be submitted here. */
  final Set<String> abandoned = new HashSet<>();

  /** What goes in front of the ids if another plan has them. Null to leave such tasks out. */
  @Nullable String planName;

  /** What each description says of the file, by which a second import knows its tasks. */
  @Nullable String citation;

  private final Map<String, Integer> repeats = new HashMap<>();

  ImportDraft(Format format, Instant now) {
    this.format = format;
    this.now = now;
  }

  /** Adds a task, under another id if its own is taken, and returns it as added. */
  ImportedTask add(ImportedTask task) {
    String id = task.id();
    while (tasks.containsKey(id)) {
      id = task.id() + "-" + (repeats.merge(task.id(), 1, Integer::sum) + 1);
    }
    ImportedTask added = task;
    if (!id.equals(task.id())) {
      omissions.add(REPEATED_ID, task.id() + " as " + id);
      added = task.with(task.spec().toBuilder().id(id).build());
    }
    tasks.put(id, added);
    return added;
  }

  ImportedTask get(String id) {
    return requireNonNull(tasks.get(id));
  }

  @Nullable ImportedTask parentOf(ImportedTask task) {
    return task.spec().parent() == null ? null : tasks.get(task.spec().parent());
  }

  Map<String, List<String>> children() {
    return WaitGraph.childrenByParent(tasks.values().stream().map(ImportedTask::spec).toList());
  }

  void imply(String id, Collection<String> dependencies) {
    Set<String> listed = Set.copyOf(get(id).spec().dependsOn());
    for (String other : dependencies) {
      if (!listed.contains(other)) {
        implied.add(new WaitGraph.Link(id, TaskLink.DEPENDS_ON, other));
      }
    }
    tasks.put(id, get(id).alsoDependingOn(dependencies));
  }

  /** Frees children of whatever holds their parent. It still waits for them, by dependencies. */
  void detach(String parent, List<String> children, String why) {
    for (String id : children) {
      tasks.put(id, get(id).without(TaskLink.PARENT, parent));
      omissions.add("Tasks that lose their parent, " + why, id + " of " + parent);
    }
    imply(parent, children);
  }

  /** What a task and its ancestors depend on. */
  Set<String> dependenciesFrom(ImportedTask task) {
    Set<String> seen = new HashSet<>();
    Set<String> dependencies = new LinkedHashSet<>();
    for (ImportedTask up = task; up != null && seen.add(up.id()); up = parentOf(up)) {
      dependencies.addAll(up.spec().dependsOn());
    }
    return dependencies;
  }

  /** The other tools leave a parent ready when its children are finished. */
  void keepParentsOfFinishedWorkOpen() {
    children()
        .forEach(
            (id, children) -> {
              if (tasks.containsKey(id)
                  && get(id).status() == Status.OPEN
                  && children.stream().map(this::get).allMatch(ImportedTask::isFinished)) {
                keepOpen(id, "Open tasks whose subtasks are all finished");
              }
            });
  }

  /** The board submits a parent unseen when its children are done, unless it has a criterion. */
  void keepOpen(String id, String kind) {
    ImportedTask parent = get(id);
    if (parent.spec().criteria().isEmpty()) {
      Criterion whole = Criterion.of("c1", "The task as a whole is done, as its subtasks are.");
      tasks.put(id, parent.with(parent.spec().toBuilder().criteria(List.of(whole)).build()));
      omissions.add(kind + ", which get a criterion so that someone works on them", id);
    }
  }
}
