package dev.agentlaunchpad.board.impl.internal.facade;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Revert;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.ledger.Views;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.planning.Blocking;
import dev.agentlaunchpad.board.impl.internal.planning.Replanning;
import dev.agentlaunchpad.board.impl.internal.planning.TaskEditor;
import dev.agentlaunchpad.board.impl.internal.review.GatePolicy;
import dev.agentlaunchpad.board.impl.internal.review.HandIns;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.rules.Leases;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.impl.internal.rules.Revisions;
import dev.agentlaunchpad.board.impl.internal.rules.WaitGraph;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A planner's calls, in one actor's name or in none. */
final class BoardPlanner implements Planner {
  @AssistedFactory
  interface Factory {
    BoardPlanner create(@Nullable String actor);
  }

  private final Transactions transactions;
  private final Claims claims;
  private final HandIns handIns;
  private final TaskEditor editor;
  private final Replanning replanning;
  private final @Nullable String actor;

  @AssistedInject
  BoardPlanner(
      Transactions transactions,
      Claims claims,
      HandIns handIns,
      TaskEditor editor,
      Replanning replanning,
      @Assisted @Nullable String actor) {
    this.transactions = transactions;
    this.claims = claims;
    this.handIns = handIns;
    this.editor = editor;
    this.replanning = replanning;
    this.actor = actor;
  }

  @Override
  public Planner expecting(String taskId, String revision) {
    Checks.id("task_id", taskId);
    Transactions guarded =
        transactions.requiring(ledger -> Revisions.check(ledger.require(taskId), revision));
    return new BoardPlanner(guarded, claims, handIns, editor, replanning, actor);
  }

  @Override
  public List<Added> addTasks(List<TaskSpec> tasks) {
    List<TaskSpec> specs = batch(tasks);
    return transactions.write(ledger -> editor.add(ledger, specs, actor));
  }

  @Override
  public Preview previewTasks(List<TaskSpec> tasks) {
    List<TaskSpec> specs = batch(tasks);
    List<Task> added =
        transactions.rehearse(
            ledger -> editor.add(ledger, specs, actor).stream().map(Added::task).toList());
    return new Previewed(added, WaitGraph.shapeOf(added.stream().map(Task::spec).toList()));
  }

  private record Previewed(@Override List<Task> tasks, @Override PlanShape shape)
      implements Preview {}

  private static List<TaskSpec> batch(List<TaskSpec> tasks) {
    if (tasks.isEmpty()) {
      throw Checks.invalid("tasks is empty; give at least one task.");
    }
    return List.copyOf(tasks);
  }

  @Override
  public Task updateTask(String taskId, Consumer<TaskSpec.Builder> edit) {
    UnaryOperator<TaskSpec> change =
        spec -> {
          TaskSpec.Builder builder = spec.toBuilder();
          edit.accept(builder);
          return builder.build();
        };
    return update(List.of(Checks.id("task_id", taskId)), change, /* clearsGates= */ false).get(0);
  }

  @Override
  public List<Task> updateTasks(Collection<String> taskIds, TaskEdit edit) {
    return update(Checks.someIds("task_ids", taskIds), edit::applyTo, edit.clearsGates());
  }

  private List<Task> update(List<String> ids, UnaryOperator<TaskSpec> edit, boolean clearsGates) {
    return changeEach(ids, (ledger, task) -> editor.update(ledger, task, edit, clearsGates, actor));
  }

  private List<Task> changeEach(List<String> ids, BiConsumer<Ledger, TaskRecord> change) {
    return transactions.write(
        ledger -> {
          ids.forEach(id -> change.accept(ledger, ledger.require(id)));
          ledger.finish();
          return ledger.views(ids.stream().map(ledger::require).toList());
        });
  }

  @Override
  public Task assign(String taskId, @Nullable String assignee) {
    Checks.optionalId("assignee", assignee);
    return transactions.change(taskId, (ledger, task) -> assign(ledger, task, assignee));
  }

  private Task assign(Ledger ledger, TaskRecord task, @Nullable String assignee) {
    TaskRecord assigned = Editing.assign(task, assignee, ledger.now());
    return ledger.record(assigned, EventType.ASSIGNED, actor, assigned.assignee()).task();
  }

  @Override
  public Outcome move(String taskId, Column to, Completion work) {
    return transactions.change(
        taskId,
        (ledger, task) -> {
          Action action = Lifecycle.move(task, to);
          String agentId = namedActor();
          return switch (action) {
            case CLAIM ->
                new Views.OutcomeView(
                    ledger.view(
                        claims.claim(
                            ledger,
                            task,
                            agentId,
                            ClaimOptions.builder().allowedRoots(work.allowedRoots()).build())),
                    List.of());
            case RELEASE -> claims.release(ledger, task, agentId, work.summary());
            case SUBMIT -> handIns.submit(ledger, task, agentId, work);
            case APPROVE ->
                handIns.judge(ledger, task, agentId, Verdict.approve(Gate.REVIEW, work.summary()));
            case REJECT ->
                handIns.judge(ledger, task, agentId, Verdict.reject(Gate.REVIEW, work.summary()));
            default -> throw new AssertionError(action);
          };
        });
  }

  @Override
  public List<Task> block(Collection<String> taskIds, @Nullable String reason) {
    String text = Checks.optionalText("reason", reason);
    return changeEach(
        Checks.someIds("task_ids", taskIds),
        (ledger, task) -> Blocking.block(ledger, task, text, actor));
  }

  @Override
  public Task unblock(String taskId, @Nullable String note) {
    return unblock(List.of(Checks.id("task_id", taskId)), note).get(0);
  }

  @Override
  public List<Task> unblock(Collection<String> taskIds, @Nullable String note) {
    String text = Checks.optionalText("note", note);
    return changeEach(
        Checks.someIds("task_ids", taskIds),
        (ledger, task) -> Blocking.unblock(ledger, task, text, actor));
  }

  @Override
  public Task cancel(String taskId, @Nullable String reason) {
    return cancel(List.of(Checks.id("task_id", taskId)), reason, /* withChildren= */ false).get(0);
  }

  @Override
  public List<Task> cancel(
      Collection<String> taskIds, @Nullable String reason, boolean withChildren) {
    List<String> ids = Checks.someIds("task_ids", taskIds);
    String text = Checks.optionalText("reason", reason);
    return transactions.write(ledger -> replanning.cancel(ledger, ids, withChildren, text, actor));
  }

  @Override
  public Task revoke(String taskId, String reason) {
    return revoke(taskId, reason, /* unassign= */ false);
  }

  @Override
  public Task revoke(String taskId, String reason, boolean unassign) {
    Checks.notBlank("reason", reason);
    return transactions.change(
        taskId,
        (ledger, task) -> {
          TaskRecord free = Leases.revoke(task, ledger.now());
          Outcome revoked =
              ledger.record(free, EventType.REVOKED, actor, reason, EventDetails.at(task.gate()));
          return unassign ? assign(ledger, ledger.require(taskId), null) : revoked.task();
        });
  }

  @Override
  public Redo redo(String taskId, String reason) {
    Checks.notBlank("reason", reason);
    return transactions.change(
        taskId, (ledger, task) -> replanning.redo(ledger, task, reason, actor));
  }

  @Override
  public Revert revert(String taskId, String reason) {
    Checks.notBlank("reason", reason);
    return transactions.change(
        taskId, (ledger, task) -> replanning.revert(ledger, task, reason, actor));
  }

  @Override
  public void setGates(Set<Gate> gates) {
    Set<Gate> chosen = Set.copyOf(gates);
    transactions.write(
        ledger -> {
          GatePolicy.set(ledger, chosen, actor);
          return chosen;
        });
  }

  @Override
  public Outcome judge(String taskId, Verdict verdict) {
    String judge = namedActor();
    return transactions.change(
        taskId, (ledger, task) -> handIns.judge(ledger, task, judge, verdict));
  }

  @Override
  public Outcome approve(String taskId, @Nullable String note) {
    return judge(taskId, Verdict.approve(Gate.REVIEW, note));
  }

  @Override
  public Task reject(String taskId, @Nullable String note) {
    return judge(taskId, Verdict.reject(Gate.REVIEW, note)).task();
  }

  @Override
  public Outcome recover(String taskId, Recovery recovery, Completion work) {
    return transactions.change(
        taskId, (ledger, task) -> handIns.recover(ledger, task, actor, recovery, work));
  }

  @Override
  public List<Outcome> recoverAll(Recovery recovery, Completion work) {
    return transactions.write(
        ledger -> {
          Map<String, TaskRecord> lost = new TreeMap<>();
          for (TaskRecord stored : ledger.storedTasks(Index.HALTED.prefix())) {
            lost.put(stored.key(), stored);
          }
          for (TaskRecord stored : ledger.lapsed()) {
            lost.put(stored.key(), ledger.current(stored));
          }
          return lost.values().stream()
              .filter(task -> task.lastHolder() != null)
              .map(task -> handIns.recover(ledger, task, actor, recovery, work))
              .toList();
        });
  }

  private String namedActor() {
    if (actor == null) {
      throw Checks.invalid("agent_id is missing; this call is made in someone's name.");
    }
    return actor;
  }
}
