package dev.agentlaunchpad.board.impl.internal.reporting;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Plan;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The summary, counted in one pass over the board. */
public final class BoardSummary implements Summary {
  private final Map<Status, Integer> counts = new EnumMap<>(Status.class);
  private final Map<String, Earned> earned = new TreeMap<>();
  private final List<Task> inProgress = new ArrayList<>();
  private final List<Task> needsAttention = new ArrayList<>();
  private final List<Stranded> stranded;
  private int ready;
  private long totalShares;

  private record Earned(@Override String agentId, @Override int tasks, @Override long shares)
      implements Earnings {
    Earned plus(Earned more) {
      return new Earned(agentId, tasks + more.tasks, shares + more.shares);
    }
  }

  public BoardSummary(Ledger ledger) {
    Plan plan = new Plan();
    ledger.forEachTask(
        task -> {
          add(ledger, task);
          plan.add(task, ledger.blockedBy(task));
        });
    stranded = plan.stranded();
  }

  private void add(Ledger ledger, TaskRecord task) {
    long shares = task.spec().rewardShares();
    counts.merge(task.status(), 1, Integer::sum);
    totalShares += task.status() == Status.CANCELLED ? 0 : shares;
    switch (task.status()) {
      case OPEN -> ready += Readiness.isReady(task, ledger.now()) ? 1 : 0;
      case CLAIMED -> inProgress.add(ledger.view(task));
      case IN_REVIEW, BLOCKED, FAILED, EXPIRED -> needsAttention.add(ledger.view(task));
      case SUBMITTED -> {
        String agentId = requireNonNull(task.work()).agentId();
        earned.merge(agentId, new Earned(agentId, 1, shares), Earned::plus);
      }
      case CANCELLED -> {}
    }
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
  public int ready() {
    return ready;
  }

  @Override
  public long totalShares() {
    return totalShares;
  }

  @Override
  public long earnedShares() {
    return earned.values().stream().mapToLong(Earned::shares).sum();
  }

  @Override
  public List<Earnings> earnings() {
    return List.copyOf(
        earned.values().stream()
            .sorted(Comparator.comparingLong(Earned::shares).reversed())
            .toList());
  }

  @Override
  public List<Task> inProgress() {
    return Collections.unmodifiableList(inProgress);
  }

  @Override
  public List<Task> needsAttention() {
    return Collections.unmodifiableList(needsAttention);
  }

  @Override
  public List<Stranded> stranded() {
    return stranded;
  }
}
