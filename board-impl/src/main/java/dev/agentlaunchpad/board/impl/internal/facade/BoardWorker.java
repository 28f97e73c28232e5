package dev.agentlaunchpad.board.impl.internal.facade;

import static java.util.Objects.requireNonNull;

import dagger.Lazy;
import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.internal.claiming.Briefing;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.claiming.Waiters;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.planning.Blocking;
import dev.agentlaunchpad.board.impl.internal.planning.WorkerPlanning;
import dev.agentlaunchpad.board.impl.internal.review.GatePolicy;
import dev.agentlaunchpad.board.impl.internal.review.HandIns;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One agent's calls. */
final class BoardWorker implements Worker {
  @AssistedFactory
  interface Factory {
    BoardWorker create(String agentId);
  }

  private final Transactions transactions;
  private final Claims claims;
  private final HandIns handIns;
  private final Lazy<Waiters> waiters;
  private final Lazy<WorkerPlanning> planning;
  private final Lazy<WorkspaceChecks> workspace;
  private final String agentId;

  @AssistedInject
  BoardWorker(
      Transactions transactions,
      Claims claims,
      HandIns handIns,
      Lazy<Waiters> waiters,
      Lazy<WorkerPlanning> planning,
      Lazy<WorkspaceChecks> workspace,
      @Assisted String agentId) {
    this.transactions = transactions;
    this.claims = claims;
    this.handIns = handIns;
    this.waiters = waiters;
    this.planning = planning;
    this.workspace = workspace;
    this.agentId = agentId;
  }

  @Override
  public NextClaim claimNext() {
    return claimNext(ClaimOptions.none());
  }

  @Override
  public NextClaim claimNext(ClaimOptions options) {
    return transactions.write(ledger -> claims.claimNext(ledger, agentId, options, Set.of()));
  }

  @Override
  public CompletableFuture<NextClaim> awaitNext(ClaimOptions options, @Nullable Duration limit) {
    transactions.leaveGroup();
    NextClaim first = claimNext(options);
    if (Waiters.endsWait(first, options)
        || (limit != null && limit.compareTo(Duration.ZERO) <= 0)) {
      return CompletableFuture.completedFuture(first);
    }
    return waiters.get().await(agentId, options, limit);
  }

  @Override
  public Lease claim(String taskId, ClaimOptions options) {
    return transactions.change(
        taskId, (ledger, task) -> ledger.leaseView(claims.claim(ledger, task, agentId, options)));
  }

  @Override
  public NextClaim take(String taskId, ClaimOptions options) {
    return transactions.change(
        taskId, (ledger, task) -> claims.take(ledger, task, agentId, options));
  }

  @Override
  public Lease renew(String taskId) {
    return transactions.change(
        taskId, (ledger, task) -> ledger.leaseView(claims.renew(ledger, task, agentId)));
  }

  @Override
  public Lease renew(String taskId, Instant expectedExpiry) {
    return transactions.change(
        taskId,
        (ledger, task) ->
            ledger.leaseView(
                claims.claimant(agentId).isRenewalDue(task, expectedExpiry)
                    ? claims.renew(ledger, task, agentId)
                    : task));
  }

  @Override
  public Task release(String taskId, @Nullable String note) {
    String text = Checks.optionalText("note", note);
    return transactions.change(
        taskId, (ledger, task) -> claims.release(ledger, task, agentId, text).task());
  }

  @Override
  public Task release(String taskId, @Nullable String note, Collection<String> waitFor) {
    String text = Checks.optionalText("note", note);
    List<String> awaited = Checks.ids("wait_for", waitFor);
    return awaited.isEmpty()
        ? release(taskId, text)
        : transactions.change(
            taskId,
            (ledger, task) -> planning.get().releaseToWait(ledger, task, agentId, text, awaited));
  }

  @Override
  public List<Task> split(String taskId, List<TaskSpec> subtasks) {
    List<TaskSpec> parts = List.copyOf(subtasks);
    WorkerPlanning.checkSubtasks(parts);
    return transactions.change(
        taskId, (ledger, task) -> planning.get().split(ledger, task, agentId, parts));
  }

  @Override
  public Task fileTask(String title, @Nullable String description) {
    TaskSpec found = TaskSpec.builder(title).description(description).build();
    return transactions.write(ledger -> planning.get().file(ledger, agentId, found));
  }

  @Override
  public Task addGates(String taskId, Set<Gate> gates, @Nullable String target) {
    Checks.id("task_id", taskId);
    Set<Gate> added = Set.copyOf(gates);
    String place = target == null ? null : Checks.paths("target", List.of(target)).get(0);
    return transactions.write(
        ledger -> GatePolicy.add(ledger, held(ledger, taskId), agentId, added, place));
  }

  @Override
  public List<Brief.Note> newComments(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(
        ledger -> Briefing.newComments(ledger, ledger.require(taskId), agentId));
  }

  @Override
  public Event recordRun(
      String taskId, @Nullable Gate gate, Duration duration, Usage usage, @Nullable String output) {
    return recordRun(taskId, gate, duration, usage, List.of(), output);
  }

  @Override
  public Event recordRun(
      String taskId,
      @Nullable Gate gate,
      Duration duration,
      Usage usage,
      List<String> denials,
      @Nullable String output) {
    Checks.size("denials", denials, 100).forEach(denial -> Checks.text("denials", denial));
    return logRun(taskId, gate, duration, usage, null, List.copyOf(denials), output);
  }

  @Override
  public Event recordCheck(
      String taskId, Gate gate, Duration duration, CheckResult result, @Nullable String output) {
    return logRun(
        taskId,
        requireNonNull(gate),
        duration,
        Usage.UNKNOWN,
        requireNonNull(result),
        List.of(),
        output);
  }

  private Event logRun(
      String taskId,
      @Nullable Gate gate,
      Duration duration,
      Usage usage,
      @Nullable CheckResult result,
      List<String> denials,
      @Nullable String output) {
    EventDetails run =
        new EventDetails(gate, null, Loose.seconds("duration", duration), usage, result, denials);
    String text = Checks.optionalText("output", output);
    return transactions.change(
        taskId,
        (ledger, task) -> ledger.log(EventType.RAN, agentId, ledger.settle(task), text, run));
  }

  @Override
  public Task reportWait(String taskId, @Nullable String obstacle) {
    String text = Checks.optionalText("obstacle", obstacle);
    return transactions.change(
        taskId,
        (ledger, task) -> saveWait(ledger, task, Gates.withWait(task, text, null, ledger.now())));
  }

  @Override
  public Task reportPullRequest(
      String taskId,
      @Nullable String url,
      @Nullable String head,
      @Nullable PullRequestStage stage,
      @Nullable String reason) {
    String link = Checks.optionalLink("url", url);
    String commit = head == null ? null : Checks.commitHash("head", head);
    String text = stage == null ? null : Checks.text("reason", reason);
    return transactions.change(
        taskId,
        (ledger, task) -> {
          TaskRecord linked = task.withTerms(task.terms().withPullRequest(link, commit));
          return saveWait(
              ledger,
              task,
              stage == null ? linked : Gates.withWait(linked, text, stage, ledger.now()));
        });
  }

  private Task saveWait(Ledger ledger, TaskRecord before, TaskRecord after) {
    TaskRecord saved = ledger.save(after);
    if (!Objects.equals(saved.reason(), before.reason())) {
      ledger.log(
          EventType.WAIT_REPORTED, agentId, saved, saved.reason(), EventDetails.at(saved.gate()));
    }
    return ledger.view(saved);
  }

  @Override
  public Task fail(String taskId, String reason) {
    Checks.text("reason", reason);
    return transactions.change(
        taskId,
        (ledger, task) -> {
          claims.claimant(agentId).leaseOn(task);
          return ledger
              .record(
                  Attempts.lose(task, Action.FAIL, agentId, reason, ledger.now()),
                  EventType.FAILED,
                  agentId,
                  reason)
              .task();
        });
  }

  @Override
  public Task block(String taskId, String reason) {
    Checks.text("reason", reason);
    return transactions.change(
        taskId,
        (ledger, task) -> {
          if (task.lease() != null) {
            claims.claimant(agentId).leaseOn(task);
          }
          return Blocking.blockOwn(ledger, task, reason, agentId);
        });
  }

  @Override
  public Outcome complete(String taskId, Completion completion) {
    Checks.text("summary", completion.summary());
    return transactions.change(
        taskId, (ledger, task) -> handIns.submit(ledger, task, agentId, completion));
  }

  @Override
  public Lease revalidate(String taskId) {
    Checks.id("task_id", taskId);
    TaskRecord task = transactions.read(ledger -> held(ledger, taskId));
    if (task.spec().repository() != null && task.gate() == null) {
      transactions.leaveGroup();
      workspace.get().inspect(task, requireNonNull(task.lease()).worktree(), List.of());
    }
    return transactions.read(ledger -> ledger.leaseView(held(ledger, taskId)));
  }

  @Override
  public Event comment(String taskId, String text) {
    Checks.text("text", text);
    return transactions.change(
        taskId,
        (ledger, task) -> ledger.log(EventType.COMMENTED, agentId, ledger.settle(task), text));
  }

  @Override
  public Agent register(Collection<String> capabilities) {
    List<String> checked = Checks.ids("capabilities", capabilities);
    return transactions.write(
        ledger -> {
          AgentRecord card = new AgentRecord(agentId, checked, ledger.now());
          ledger.put(card);
          ledger.log(
              EventType.AGENT_REGISTERED,
              agentId,
              null,
              checked.isEmpty()
                  ? null
                  : Wire.clip(String.join(", ", card.capabilities()), Limits.TITLE_CHARACTERS));
          return BoardQueries.view(ledger, card);
        });
  }

  private TaskRecord held(Ledger ledger, String taskId) {
    TaskRecord task = ledger.require(taskId);
    claims.claimant(agentId).leaseOn(task);
    return task;
  }
}
