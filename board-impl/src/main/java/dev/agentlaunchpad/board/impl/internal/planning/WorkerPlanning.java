package dev.agentlaunchpad.board.impl.internal.planning;

import dev.agentlaunchpad.board.BlockCause;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.Leases;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** How the holder of a task may change the plan. No task that a worker makes earns shares. */
public final class WorkerPlanning {
  private static final Set<String> SUBTASK_KEYS =
      Set.of("title", "description", "criteria", "paths", "depends_on");

  private final Claims claims;
  private final TaskEditor editor;

  @Inject
  WorkerPlanning(Claims claims, TaskEditor editor) {
    this.claims = claims;
    this.editor = editor;
  }

  /** Refuses subtasks that could be no task's, before the board is looked at. */
  public static void checkSubtasks(List<TaskSpec> subtasks) {
    Checks.range("The number of subtasks", subtasks.size(), 1, Limits.SUBTASKS);
    Set<String> siblings =
        IntStream.rangeClosed(1, subtasks.size())
            .mapToObj(position -> "#" + position)
            .collect(Collectors.toSet());
    for (int i = 0; i < subtasks.size(); i++) {
      for (String key : subtasks.get(i).toFields().keySet()) {
        if (!SUBTASK_KEYS.contains(key)) {
          throw Checks.invalid(
              "subtasks[%s]: %s is not a subtask's to set; give only title, description, criteria, paths and depends_on."
                  .formatted(i, key));
        }
      }
      if (!siblings.containsAll(subtasks.get(i).dependsOn())) {
        throw Checks.invalid(
            "subtasks["
                + i
                + "]: depends_on can name only other subtasks, by position: #1 is the first.");
      }
    }
  }

  public List<Task> split(Ledger ledger, TaskRecord task, String agentId, List<TaskSpec> subtasks) {
    TaskRecord released = letGo(ledger, task, agentId);
    editor.checkDepth(
        subtasks.get(0), ledger.ancestors(task).size() + 1, "parents deep. Do the work as it is");
    NewTasks batch =
        NewTasks.amongThemselves(
            ledger, subtasks.stream().map(subtask -> childOf(task, subtask)).toList());
    editor.create(ledger, batch, agentId, child -> child.withTerms(task.terms().inherited()));
    ledger.record(released, EventType.SPLIT, agentId, String.join(", ", batch.ids()));
    return ledger.views(batch.ids().stream().map(ledger::require).toList());
  }

  public Task file(Ledger ledger, String agentId, TaskSpec found) {
    TaskRecord held = ledger.heldBy(agentId);
    if (held == null) {
      throw new BoardException(
          ErrorCode.NOT_CLAIMED,
          "Agent \"" + agentId + "\" holds no task that this could answer. Claim one first.");
    }
    claims.claimant(agentId).leaseOn(held);
    NewTasks batch =
        NewTasks.amongThemselves(
            ledger, List.of(found.toBuilder().replyTo(held.id()).withoutShares().build()));
    batch.fresh().values().forEach(spec -> editor.checkHops(spec, batch));
    State unaccepted =
        new State.Blocked(
            BlockCause.FILED,
            "Filed by \""
                + agentId
                + "\" while on \""
                + held.id()
                + "\". Unblock it to accept it.");
    editor.create(
        ledger,
        batch,
        agentId,
        task -> Lifecycle.step(task, Action.BLOCK, unaccepted, ledger.now()));
    String id = batch.ids().get(0);
    ledger.log(EventType.FILED, agentId, held, id + ": " + found.title());
    return ledger.view(ledger.require(id));
  }

  public Task releaseToWait(
      Ledger ledger, TaskRecord task, String agentId, @Nullable String note, List<String> awaited) {
    TaskRecord released = letGo(ledger, task, agentId);
    for (String id : awaited) {
      Checks.at("wait_for", () -> Editing.checkUnfinished(ledger.require(id)));
    }
    Set<String> dependencies = new LinkedHashSet<>(task.spec().dependsOn());
    dependencies.addAll(awaited);
    TaskRecord waiting = released.withDependsOn(dependencies, ledger.now());
    Links.checkEdit(ledger, task.spec(), waiting.spec());
    ledger.log(EventType.RELEASED, agentId, ledger.save(waiting), note);
    return ledger.record(waiting, EventType.UPDATED, agentId, "depends_on").task();
  }

  /** The task without the agent's lease, which has to be on the task and not on a gate. */
  private TaskRecord letGo(Ledger ledger, TaskRecord task, String agentId) {
    claims.claimant(agentId).leaseOn(task);
    if (task.gate() != null) {
      throw new BoardException(
          ErrorCode.NOT_CLAIMED,
          "Agent \"%s\" holds only a gate of \"%s\". Judge the work, or release the gate."
              .formatted(agentId, task.id()));
    }
    return Leases.end(task, Action.RELEASE, ledger.now());
  }

  private static TaskSpec childOf(TaskRecord parent, TaskSpec subtask) {
    return parent.spec().toBuilder()
        .id(null)
        .dedupeKey(null)
        .replyTo(null)
        .redoes(null)
        .reverts(null)
        .withoutShares()
        .parent(parent.id())
        .assignee(parent.assignee())
        .title(subtask.title())
        .description(subtask.description())
        .criteria(subtask.criteria())
        .paths(subtask.paths())
        .dependsOn(subtask.dependsOn())
        .closes(null)
        .build();
  }
}
