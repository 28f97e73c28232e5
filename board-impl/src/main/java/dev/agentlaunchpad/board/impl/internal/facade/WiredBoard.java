package dev.agentlaunchpad.board.impl.internal.facade;

import dagger.Lazy;
import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Tokens;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.impl.internal.access.BoardSideTable;
import dev.agentlaunchpad.board.impl.internal.access.BoardTokens;
import dev.agentlaunchpad.board.impl.internal.claiming.Claims;
import dev.agentlaunchpad.board.impl.internal.claiming.ReadyQueue;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Lifetime;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.review.HandIns;
import dev.agentlaunchpad.board.internal.Checks;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The board. Parts beyond the core calls are made on first use, to keep start-up short. */
public final class WiredBoard implements Board {
  private final BoardSettings settings;
  private final Transactions transactions;
  private final Lifetime lifetime;
  private final Claims claims;
  private final HandIns handIns;
  private final BoardWorker.Factory worker;
  private final BoardPlanner.Factory planner;
  private final Lazy<BoardQueries> queries;
  private final Lazy<BoardAdmin> admin;

  @Inject
  WiredBoard(
      BoardSettings settings,
      Transactions transactions,
      Lifetime lifetime,
      Claims claims,
      HandIns handIns,
      BoardWorker.Factory worker,
      BoardPlanner.Factory planner,
      Lazy<BoardQueries> queries,
      Lazy<BoardAdmin> admin) {
    this.settings = settings;
    this.transactions = transactions;
    this.lifetime = lifetime;
    this.claims = claims;
    this.handIns = handIns;
    this.worker = worker;
    this.planner = planner;
    this.queries = queries;
    this.admin = admin;
  }

  /** Reads the store and takes in the tasks file, so that what is wrong with them shows at once. */
  Board start() {
    try {
      transactions.start();
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public List<Task> listTasks() {
    return list(null);
  }

  @Override
  public List<Task> listTasks(String agentId) {
    return list(Checks.id("agent_id", agentId));
  }

  private List<Task> list(@Nullable String agentId) {
    return transactions.read(
        ledger -> ledger.views(new ReadyQueue(ledger).list(agentId, task -> task)));
  }

  @Override
  public Lease claim(String taskId, String agentId) {
    Checks.id("task_id", taskId);
    Checks.id("agent_id", agentId);
    return transactions.write(
        ledger ->
            ledger.leaseView(
                claims.claim(ledger, ledger.require(taskId), agentId, ClaimOptions.none())));
  }

  @Override
  public Task submit(String taskId, String agentId, String commitHash) {
    return submit(taskId, agentId, commitHash, List.of());
  }

  @Override
  public Task submit(String taskId, String agentId, String commitHash, List<Evidence> evidence) {
    Checks.id("task_id", taskId);
    Checks.id("agent_id", agentId);
    Completion completion =
        Completion.builder()
            .commitHash(Checks.sha1CommitHash("commit_hash", commitHash))
            .evidence(evidence)
            .build();
    return transactions.write(
        ledger -> handIns.submit(ledger, ledger.require(taskId), agentId, completion).task());
  }

  @Override
  public Task status(String taskId) {
    Checks.id("task_id", taskId);
    return transactions.read(ledger -> ledger.view(ledger.require(taskId)));
  }

  @Override
  public Worker worker(String agentId) {
    return worker.create(Checks.id("agent_id", agentId));
  }

  @Override
  public Planner planner() {
    return planner.create(null);
  }

  @Override
  public Planner planner(String actor) {
    return planner.create(Checks.id("agent_id", actor));
  }

  @Override
  public Queries queries() {
    return queries.get();
  }

  @Override
  public Admin admin() {
    return admin.get();
  }

  @Override
  public Tokens tokens() {
    return new BoardTokens(transactions);
  }

  @Override
  public SideTable sideTable(String name) {
    return new BoardSideTable(transactions, "host:" + Checks.id("name", name));
  }

  @Override
  public Path projectFolder() {
    return settings.projectFolder();
  }

  @Override
  public boolean isReadOnly() {
    return settings.readOnly();
  }

  @Override
  public <T> List<CompletableFuture<T>> together(List<? extends Supplier<T>> calls) {
    return transactions.together(calls);
  }

  @Override
  public void close() {
    lifetime.end();
  }
}
