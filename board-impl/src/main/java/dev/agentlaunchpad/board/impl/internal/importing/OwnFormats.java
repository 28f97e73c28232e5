package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.json.JsonOrYaml;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshot;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksParser;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Reads a tasks file or a snapshot for import. */
final class OwnFormats {
  private OwnFormats() {}

  /** Unlike a board's own tasks file, one that is imported may give each task a {@code status}. */
  static void readTasksFile(ImportDraft draft, Object document, List<?> entries) {
    List<String> statuses = new ArrayList<>();
    for (Object entry : entries) {
      String status = "";
      if (entry instanceof Map<?, ?> json) {
        status = new ForeignTask(draft, Loose.object("it", json)).text("status");
        json.keySet().removeIf(key -> Loose.fold(key.toString()).equals("status"));
      }
      statuses.add(status);
    }
    TasksParser parser = new TasksParser();
    Iterator<String> words = statuses.iterator();
    for (TaskSpec spec : JsonOrYaml.parse(document, parser::parse)) {
      String word = words.next();
      Status status = ForeignTask.statusOf(draft, requireNonNull(spec.id()), word);
      draft.add(
          new ImportedTask(
              spec, ImportedTask.state(status, draft.format.marked(word), draft.now), List.of()));
      if (status == Status.CANCELLED) {
        draft.abandoned.add(spec.id());
      }
    }
    parser.warnings().forEach(draft.omissions::add);
  }

  static void readSnapshot(ImportDraft draft, Snapshot snapshot) {
    List<TaskRecord> tasks = new ArrayList<>();
    Map<String, List<EventRecord>> comments = new HashMap<>();
    snapshot.forEach(
        record -> {
          if (record instanceof TaskRecord task) {
            tasks.add(task);
          } else if (record instanceof EventRecord event
              && event.type() == EventType.COMMENTED
              && event.taskId() != null
              && event.text() != null) {
            comments.computeIfAbsent(event.taskId(), id -> new ArrayList<>()).add(event);
          }
        });
    for (TaskRecord task : tasks) {
      if (task.isHidden()) {
        draft.omissions.add("Tasks that had left their tasks file", task.id());
        continue;
      }
      List<ImportedTask.Comment> own =
          comments.getOrDefault(task.id(), List.of()).stream()
              .filter(event -> event.sequence() > task.origin().afterEvent())
              .map(event -> new ImportedTask.Comment(event.actor(), requireNonNull(event.text())))
              .toList();
      draft.add(new ImportedTask(task.spec(), stateOf(draft, task), own));
    }
    draft.omissions.add(
        "Agents, gates, attempts, reservations and history other than comments, which only restore brings back.");
  }

  private static State stateOf(ImportDraft draft, TaskRecord task) {
    String word = Wire.word(task.status());
    return switch (task.status()) {
      case SUBMITTED, BLOCKED, CANCELLED -> task.state();
      default ->
          ImportedTask.state(
              ForeignTask.statusOf(draft, task.id(), word), draft.format.marked(word), draft.now);
    };
  }
}
