package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a person should see before taking a step, and the tasks that a picker offers. */
final class DialogFacts {
  private static final int NAMED = 8;

  private DialogFacts() {}

  static Object about(Board board, String taskId) {
    Task task = board.status(taskId);
    List<Task> unfinished = board.queries().summary().unfinished();
    long beneath = unfinished.stream().filter(other -> other.ancestors().contains(taskId)).count();
    Optional<Event> redone =
        History.latest(board.queries(), task).stream()
            .filter(event -> event.type() == EventType.REDONE && event.status() == task.status())
            .findFirst();
    return JsonObject.of("task", Payloads.task(task).get("task"))
        .with("revision", task.revision())
        .with("can_unassign", canUnassign(task))
        .with(
            "strands",
            JsonObject.startOf(board.queries().strandedByCancel(taskId), NAMED, id -> id))
        .with("reason", Markdown.ofReason(task))
        .with("description", Markdown.of(task.spec().description()))
        .with("parts_left", beneath)
        .with("redone", redone.map(Event::text).orElse(null));
  }

  /** Work in review keeps its reservation, and one of the tasks file is lifted there. */
  private static boolean canUnassign(Task task) {
    return task.status() == Status.CLAIMED
        && task.assignee() != null
        && !(task.isFromTasksFile() && task.spec().assignee() != null);
  }

  /** The task of this id, and then unfinished ones that have these words. */
  static Object matching(Board board, @Nullable String words) {
    TaskFilter filter = TaskFilter.builder().query(words).unfinished(true).build();
    Map<String, Object> found = new LinkedHashMap<>();
    Stream.concat(
            Stream.ofNullable(words).flatMap(id -> board.queries().find(id).stream()),
            board.queries().search(filter, PageRequest.first(NAMED)).items().stream())
        .forEach(
            task ->
                found.put(
                    task.id(),
                    TaskReference.of(task, DisplayStatus.of(task, false, false)).mention()));
    return List.copyOf(found.values());
  }
}
