package dev.agentlaunchpad.board.impl.internal.reporting;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.claiming.ReadyQueue;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.Counter;
import dev.agentlaunchpad.board.impl.internal.model.CounterRecord;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attention;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The summary, from the counters and the unfinished tasks. Its cost does not grow with finished
 * work.
 */
public record BoardSummary(
    Map<Status, Integer> counts,
    @Override int ready,
    @Override long totalShares,
    @Override List<Earnings> earnings,
    @Override List<Task> unfinished,
    @Override List<Task> inProgress,
    @Override List<Task> needsAttention,
    @Override List<Stranded> stranded,
    @Override Map<String, String> pathWaits,
    @Override Spending spending)
    implements Summary {

  private record Earned(@Override String agentId, @Override int tasks, @Override long shares)
      implements Earnings {}

  private record Spent(
      @Override long runs,
      @Override Duration duration,
      @Override @Nullable BigDecimal costUsd,
      @Override long runsOfUnknownCost,
      @Override long estimatedRuns)
      implements Spending {}

  public static Summary of(Ledger ledger) {
    UnfinishedWork work = new UnfinishedWork(ledger);
    List<Earnings> earnings = earnings(ledger);
    Map<Status, Integer> counts = new EnumMap<>(Status.class);
    counts.put(
        Status.SUBMITTED,
        earnings.stream().mapToInt(Earnings::tasks).sum()
            + (int) ledger.total(Counter.HEADINGS).count());
    counts.put(Status.CANCELLED, (int) ledger.total(Counter.CANCELLED).count());
    long shares = earnings.stream().mapToLong(Earnings::shares).sum();
    for (TaskRecord task : work.tasks()) {
      counts.merge(task.status(), 1, Integer::sum);
      shares += task.spec().rewardShares();
    }
    List<Stranded> stranded = work.plan().stranded();
    Set<String> strandedIds = stranded.stream().map(Stranded::taskId).collect(Collectors.toSet());
    List<TaskRecord> ready =
        work.tasks().stream().filter(task -> Readiness.isReady(task, ledger.now())).toList();
    return new BoardSummary(
        counts,
        ready.size(),
        shares,
        earnings,
        work.tasks().stream()
            .sorted(Attention.boardOrder(ledger.now(), strandedIds))
            .map(work::view)
            .toList(),
        work.tasks().stream()
            .filter(task -> task.status() == Status.CLAIMED)
            .map(work::view)
            .toList(),
        needingAPerson(work, stranded, ledger.now()),
        stranded,
        pathWaits(ledger, ready),
        spending(ledger));
  }

  @Override
  public int total() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  @Override
  public int count(Status status) {
    return counts.getOrDefault(status, 0);
  }

  @Override
  public long earnedShares() {
    return earnings.stream().mapToLong(Earnings::shares).sum();
  }

  @Override
  public String toString() {
    return count(Status.SUBMITTED)
        + " of "
        + total()
        + " tasks submitted, "
        + ready
        + " ready, "
        + inProgress.size()
        + " in progress, "
        + needsAttention.size()
        + " for a person";
  }

  private static List<Earnings> earnings(Ledger ledger) {
    List<Earnings> earnings = new ArrayList<>();
    for (CounterRecord earned : ledger.scan(Counter.EARNED.prefix(), CounterRecord.class)) {
      earnings.add(new Earned(earned.subject(), (int) earned.count(), earned.sum()));
    }
    earnings.sort((a, b) -> Long.compare(b.shares(), a.shares()));
    return List.copyOf(earnings);
  }

  /** One failure may strand thousands, so those behind a task that is listed are not. */
  private static List<Task> needingAPerson(
      UnfinishedWork work, List<Stranded> stranded, Instant now) {
    Set<String> ids = new HashSet<>();
    work.tasks().stream()
        .filter(task -> Attention.isNeeded(task, now))
        .forEach(task -> ids.add(task.id()));
    ids.addAll(
        stranded.stream()
            .filter(task -> !ids.contains(task.behind()))
            .map(Stranded::taskId)
            .toList());
    return work.tasks().stream().filter(task -> ids.contains(task.id())).map(work::view).toList();
  }

  private static Map<String, String> pathWaits(Ledger ledger, List<TaskRecord> ready) {
    ReadyQueue queue = new ReadyQueue(ledger);
    Map<String, String> waits = new LinkedHashMap<>();
    for (TaskRecord task : ready) {
      TaskRecord rival = queue.pathRival(task);
      if (rival != null) {
        waits.put(task.id(), rival.id());
      }
    }
    return Collections.unmodifiableMap(waits);
  }

  private static Spending spending(Ledger ledger) {
    CounterRecord runs = ledger.total(Counter.RUNS);
    CounterRecord cost = ledger.total(Counter.COST);
    return new Spent(
        runs.count(),
        Duration.ofMillis(runs.sum()),
        cost.count() == 0 ? null : BigDecimal.valueOf(cost.sum(), 6),
        ledger.total(Counter.UNPRICED).count(),
        ledger.total(Counter.ESTIMATED).count());
  }
}
