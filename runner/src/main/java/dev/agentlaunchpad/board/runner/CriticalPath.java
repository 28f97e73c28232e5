package dev.agentlaunchpad.board.runner;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the time went: what the last task to finish was doing or waiting for at each moment, and
 * before that the task that it waited for, and so on back. Immutable.
 */
public final class CriticalPath {
  /** Advice has to bear on a quarter of the time, and on at least this much. */
  private static final Duration WORTH_SAVING = Duration.ofSeconds(5);

  /** What a task was doing or waiting for. */
  public enum Kind {
    /** An agent worked on it. */
    ATTEMPT,
    /** The check ran on its work, to the end. */
    CHECK,
    /** A reviewer held its work. */
    REVIEW,
    /** It was open while agents worked on other tasks. */
    WAITING_FOR_JOB,
    /** It waited for other work to be checked or to land. */
    WAITING_IN_QUEUE,
    /** It was blocked, out of attempts, at a review that nobody held, or unable to land. */
    WAITING_FOR_PERSON,
    /** No agent and no check ran: between two steps, in a pause, or between two runs. */
    IDLE
  }

  /** What would have shortened the path most. */
  public enum Advice {
    /** More attempts at once. */
    MORE_JOBS,
    /** More checks at once. */
    MORE_CHECKS,
    /** Fewer tasks that wait for each other. */
    WIDER_PLAN
  }

  /** A stretch of the path. */
  public interface Segment {
    /** The task that the path runs through. */
    String taskId();

    /** What that task was doing or waiting for. */
    Kind kind();

    /** When it began. */
    Instant start();

    /** When it ended, which is later. */
    Instant end();

    /** How long it lasted. */
    default Duration duration() {
      return Duration.between(start(), end());
    }
  }

  private final List<Segment> segments;
  private final Map<String, List<Segment>> byTask;
  private final Duration timePerJob;
  private final Duration timePerCheck;

  /** The times are those of all attempts and all checks, shared among the most that ran at once. */
  CriticalPath(List<? extends Segment> segments, Duration timePerJob, Duration timePerCheck) {
    this.segments = List.copyOf(segments);
    this.byTask = this.segments.stream().collect(Collectors.groupingBy(Segment::taskId));
    this.timePerJob = timePerJob;
    this.timePerCheck = timePerCheck;
  }

  /** Earliest first, each starting where the one before ends; empty if no task finished. */
  public List<Segment> segments() {
    return segments;
  }

  /** Whether the path runs through some of this stretch, such as a {@link Report.ProgramRun}. */
  public boolean crosses(Segment stretch) {
    return byTask.getOrDefault(stretch.taskId(), List.of()).stream()
        .anyMatch(
            part ->
                part.kind() == stretch.kind()
                    && part.start().isBefore(stretch.end())
                    && part.end().isAfter(stretch.start()));
  }

  /** How long the whole path is. */
  public Duration time() {
    return segments.stream().map(Segment::duration).reduce(Duration.ZERO, Duration::plus);
  }

  /** How much of the path is of this kind. */
  public Duration time(Kind kind) {
    return segments.stream()
        .filter(segment -> segment.kind() == kind)
        .map(Segment::duration)
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** The tasks that the path runs through, earliest first. */
  public List<String> taskIds() {
    return segments.stream().map(Segment::taskId).distinct().toList();
  }

  /** Null if none would have made much difference. */
  public @Nullable Advice advice() {
    Duration forJob = time(Kind.WAITING_FOR_JOB);
    Duration inQueue = timePerCheck.isZero() ? Duration.ZERO : time(Kind.WAITING_IN_QUEUE);
    Duration waits = forJob.plus(inQueue);
    Duration chain = workBesideTheLongestTask();
    if (chain.compareTo(waits) > 0) {
      return matters(chain) ? Advice.WIDER_PLAN : null;
    }
    if (!matters(waits)) {
      return null;
    }
    // Jobs run only a bounded way ahead, so a slow queue also shows as a wait for a job.
    boolean isQueueSlower = inQueue.compareTo(forJob) > 0 || timePerCheck.compareTo(timePerJob) > 0;
    return isQueueSlower ? Advice.MORE_CHECKS : Advice.MORE_JOBS;
  }

  /** What the path would lose if its tasks ran side by side. */
  private Duration workBesideTheLongestTask() {
    Map<String, Duration> work = new HashMap<>();
    for (Segment segment : segments) {
      if (List.of(Kind.ATTEMPT, Kind.CHECK, Kind.REVIEW).contains(segment.kind())) {
        work.merge(segment.taskId(), segment.duration(), Duration::plus);
      }
    }
    return work.values().stream()
        .sorted()
        .limit(Math.max(0, work.size() - 1))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private boolean matters(Duration saving) {
    return saving.compareTo(WORTH_SAVING) >= 0
        && saving.multipliedBy(4).compareTo(time().minus(time(Kind.IDLE))) >= 0;
  }
}
