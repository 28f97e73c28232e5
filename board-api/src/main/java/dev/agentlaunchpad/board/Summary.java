package dev.agentlaunchpad.board;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The board at a glance. */
public interface Summary {
  /** How many tasks there are. */
  int total();

  /** How many tasks have this status. */
  int count(Status status);

  /** How many tasks are ready. */
  int ready();

  /**
   * The reward shares of all tasks but those that are cancelled and headings that the board has
   * submitted.
   */
  long totalShares();

  /** The reward shares of the submitted tasks. */
  long earnedShares();

  /** Whether the plan sets reward shares: some task that counts is worth more than the default. */
  default boolean setsShares() {
    return earnings().stream().anyMatch(earned -> earned.shares() > earned.tasks())
        || unfinished().stream().anyMatch(task -> task.spec().setsShares());
  }

  /** What each agent earned, most shares first. */
  List<Earnings> earnings();

  /**
   * Every task that is not final, in the order of a kanban board: by column; in the backlog, ready,
   * waiting, stranded and halted tasks, each best first; in the others, the longest there first.
   * Open tasks are {@linkplain Queries#outlines outlines}, here and below.
   */
  List<Task> unfinished();

  /** The claimed tasks, by id. */
  List<Task> inProgress();

  /** The ready tasks whose paths another task holds: the id of each, with that task's. */
  Map<String, String> pathWaits();

  /**
   * The tasks that need a person, by id: those at the gate {@code review} that nobody holds, those
   * that nobody has taken at another gate for ten minutes, those that are failed, expired or
   * blocked, those with three {@linkplain Task#setbacks setbacks}, and those stranded behind
   * something that is not listed here.
   */
  List<Task> needsAttention();

  /** The open tasks that cannot become ready until a person acts, by id. */
  List<Stranded> stranded();

  /** What the recorded runs of programs took. */
  Spending spending();

  /** The totals of {@link Worker#recordRun}. */
  interface Spending {
    /** How many runs there were. */
    long runs();

    /** Their time together. */
    Duration duration();

    /** The sum of the costs that are known, in US dollars; null if none is. */
    @Nullable BigDecimal costUsd();

    /** How many attempts and reviews are of unknown cost. */
    long runsOfUnknownCost();

    /** How many of the known costs are {@linkplain Usage#isEstimate estimates}. */
    long estimatedRuns();
  }

  /** One agent's submitted work. */
  interface Earnings {
    /** The agent. */
    String agentId();

    /** How many of its tasks are submitted. */
    int tasks();

    /** The sum of their reward shares. */
    long shares();
  }

  /** An open task that waits, at some remove, for one that will not finish by itself. */
  interface Stranded {
    /** The open task. */
    String taskId();

    /** A task that is failed, expired, blocked, cancelled, missing or part of a cycle. */
    String behind();

    /** What is wrong with that one: its status in lower case, {@code missing} or {@code cycle}. */
    String cause();
  }
}
