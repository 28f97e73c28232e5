package dev.agentlaunchpad.board.impl.internal.facade;

import dagger.Lazy;
import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.Transition;
import dev.agentlaunchpad.board.impl.internal.claiming.Briefing;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.claiming.ReadyQueue;
import dev.agentlaunchpad.board.impl.internal.claiming.WorkRequest;
import dev.agentlaunchpad.board.impl.internal.feeds.ChangeFeed;
import dev.agentlaunchpad.board.impl.internal.feeds.EventLog;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Pages;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.ledger.Views;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.planning.Blocking;
import dev.agentlaunchpad.board.impl.internal.planning.Replanning;
import dev.agentlaunchpad.board.impl.internal.reporting.BoardSummary;
import dev.agentlaunchpad.board.impl.internal.reporting.Search;
import dev.agentlaunchpad.board.impl.internal.reporting.UnfinishedWork;
import dev.agentlaunchpad.board.impl.internal.rules.Lifecycle;
import dev.agentlaunchpad.board.impl.internal.workspace.WorkspaceChecks;
import dev.agentlaunchpad.board.internal.Checks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The reads. */
final class BoardQueries implements Queries {
  private final Transactions transactions;
  private final Lazy<Claims> claims;
  private final Lazy<ChangeFeed> changes;
  private final Lazy<WorkspaceChecks> workspace;

  @Inject
  BoardQueries(
      Transactions transactions,
      Lazy<Claims> claims,
      Lazy<ChangeFeed> changes,
      Lazy<WorkspaceChecks> workspace) {
    this.transactions = transactions;
    this.claims = claims;
    this.changes = changes;
    this.workspace = workspace;
  }

  @Override
  public List<Task> tasks() {
    return transactions.read(
        ledger -> {
          List<TaskRecord> tasks = new ArrayList<>();
          ledger.forEachTask(tasks::add);
          return ledger.views(tasks);
        });
  }

  @Override
  public List<Task> outlines(TaskFilter filter) {
    return transactions.read(ledger -> new Search(ledger, filter).outlines());
  }

  @Override
  public List<Task> readyOutlines(@Nullable String agentId) {
    Checks.optionalId("agent_id", agentId);
    return transactions.read(
        ledger -> ledger.views(new ReadyQueue(ledger).list(agentId, TaskRecord::outline)));
  }

  @Override
  public Optional<Task> nextTask(@Nullable String agentId, ClaimOptions options) {
    Checks.optionalId("agent_id", agentId);
    return transactions.read(
        ledger -> {
          TaskRecord next = agentId == null ? null : ledger.heldBy(agentId);
          if (next == null) {
            next =
                new ReadyQueue(ledger)
                    .best(
                        agentId == null
                            ? WorkRequest.anyone(options)
                            : claims.get().request(ledger, agentId, options),
                        task -> false);
          }
          return Optional.ofNullable(next).map(ledger::view);
        });
  }

  @Override
  public Page<Task> search(TaskFilter filter, PageRequest page) {
    return transactions.read(ledger -> new Search(ledger, filter).byId(page));
  }

  @Override
  public Page<Task> finished(TaskFilter filter, PageRequest page) {
    return transactions.read(ledger -> new Search(ledger, filter).latestFinished(page));
  }

  @Override
  public Optional<Task> find(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(ledger -> Optional.ofNullable(ledger.find(taskId)).map(ledger::view));
  }

  @Override
  public Optional<Task> withDedupeKey(String dedupeKey) {
    String index = Index.DEDUPE.under(Checks.id("dedupe_key", dedupeKey));
    return transactions.read(
        ledger ->
            Optional.ofNullable(ledger.storedTasks(index).first())
                .map(task -> ledger.view(ledger.current(task))));
  }

  @Override
  public Brief brief(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(ledger -> Briefing.of(ledger, ledger.require(taskId)));
  }

  @Override
  public Page<Event> history(String taskId, PageRequest page) {
    String index = Index.HISTORY.under(Checks.id("task_id", taskId));
    long before = Pages.sequence(page, Long.MAX_VALUE);
    return transactions.read(
        ledger -> {
          if (ledger.events(index).first() == null) {
            ledger.require(taskId);
          }
          return Pages.take(
              ledger.events(index).before(index + Keys.number(before)).backwards(),
              page,
              Optional::<Event>of,
              EventLog::cursor);
        });
  }

  @Override
  public List<Task> followUps(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(ledger -> ledger.views(Replanning.followUps(ledger, taskId)));
  }

  @Override
  public Page<Event> earlierHandIns(String taskId, PageRequest page) {
    String index = Index.ATTEMPTS.under(Checks.id("task_id", taskId));
    long before = Pages.sequence(page, Long.MAX_VALUE);
    return transactions.read(
        ledger ->
            Pages.take(
                ledger
                    .eventsOf(ledger.require(taskId), Index.ATTEMPTS)
                    .before(index + Keys.number(before))
                    .backwards(),
                page,
                event ->
                    Optional.<Event>of(event)
                        .filter(kept -> Blocking.endsHandIn(ledger, ledger.require(taskId), event)),
                EventLog::cursor));
  }

  @Override
  public Diff diff(String taskId, String commitHash) {
    return diffIn(null, taskId, commitHash);
  }

  @Override
  public Diff diff(String taskId, String commitHash, Path folder) {
    return diffIn(folder, taskId, commitHash);
  }

  private Diff diffIn(@Nullable Path folder, String taskId, String commitHash) {
    Checks.id("task_id", taskId);
    Checks.commitHash("commit_hash", commitHash);
    transactions.leaveGroup();
    Task task = transactions.read(ledger -> ledger.view(ledger.require(taskId)));
    return workspace.get().diff(task, commitHash, folder);
  }

  @Override
  public List<Gate> gates() {
    return transactions.read(ledger -> List.copyOf(ledger.meta().gates()));
  }

  @Override
  public Page<Event> events(EventFilter filter, PageRequest page) {
    long after = Pages.sequence(page, 0);
    return transactions.read(ledger -> EventLog.page(ledger, filter, after, page));
  }

  @Override
  public long lastSequence() {
    return transactions.read(Ledger::lastSequence);
  }

  @Override
  public Page<Agent> agents(PageRequest page) {
    return transactions.read(
        ledger ->
            Pages.take(
                Pages.afterId(ledger.scan(Kind.AGENT.prefix(), AgentRecord.class), page),
                page,
                agent -> Optional.of(view(ledger, agent)),
                Agent::id));
  }

  @Override
  public Summary summary() {
    return transactions.read(BoardSummary::of);
  }

  @Override
  public List<String> criticalPath() {
    return transactions.read(ledger -> new UnfinishedWork(ledger).plan().criticalPath());
  }

  @Override
  public List<String> strandedByCancel(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(
        ledger -> new UnfinishedWork(ledger).strandedByCancel(ledger.require(taskId).id()));
  }

  @Override
  public List<Transition> transitions() {
    return Lifecycle.table();
  }

  @Override
  public List<Transition> transitions(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(ledger -> Lifecycle.from(ledger.require(taskId)));
  }

  @Override
  public Instant now() {
    return transactions.readStored(Ledger::now);
  }

  @Override
  public Subscription watch(Runnable listener) {
    return changes.get().watch(listener);
  }

  @Override
  public Subscription follow(EventFilter filter, long afterSequence, Consumer<Event> listener) {
    Checks.range("afterSequence", afterSequence, 0, EventRecord.LAST_SEQUENCE);
    return changes.get().follow(filter, afterSequence, listener);
  }

  static Agent view(Ledger ledger, AgentRecord agent) {
    TaskRecord held = ledger.heldBy(agent.id());
    return new Views.AgentView(
        agent.id(),
        agent.capabilities(),
        held == null ? null : ledger.leaseView(held),
        agent.lastActedAt());
  }
}
