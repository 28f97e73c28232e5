package dev.agentlaunchpad.board.runner;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.runner.CriticalPath.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each task was doing when, worked out from events alone, and the critical path through it.
 */
final class Timeline {
  private record Span(
      @Override String taskId, @Override Kind kind, @Override Instant start, @Override Instant end)
      implements CriticalPath.Segment {}

  private record Ran(
      @Override String taskId,
      @Override Kind kind,
      @Override Instant start,
      @Override Instant end,
      @Override String agentId,
      @Override @Nullable CheckResult checkResult)
      implements Report.ProgramRun {}

  /** The moment at which the path leaves a task for the next. */
  private record Point(String taskId, long sequence, Instant time) {}

  /** How many of something ran at each moment. */
  private static final class Load {
    final NavigableMap<Instant, Integer> changes = new TreeMap<>();

    void change(Instant time, int by) {
      changes.merge(time, by, Integer::sum);
    }

    NavigableMap<Instant, Integer> levels() {
      NavigableMap<Instant, Integer> levels = new TreeMap<>(Map.of(Instant.MIN, 0));
      changes.forEach((time, by) -> levels.put(time, levels.lastEntry().getValue() + by));
      return levels;
    }
  }

  private static final class Track {
    final NavigableMap<Instant, Kind> kinds =
        new TreeMap<>(Map.of(Instant.MIN, Kind.WAITING_FOR_JOB));
    final Load checks = new Load();
    Instant added = Instant.MIN;
    @Nullable Point origin;
    @Nullable Point finish;
  }

  private final Predicate<String> needsReview;
  private final Map<String, Track> tracks = new HashMap<>();
  private final Map<String, String> heldBy = new HashMap<>();
  private final List<Report.ProgramRun> programRuns = new ArrayList<>();
  private final Load attempts = new Load();
  private final Load checks = new Load();
  private @Nullable Point last;

  /** The test tells whether the task of an id has the gate {@code review}. */
  Timeline(Predicate<String> needsReview) {
    this.needsReview = needsReview;
  }

  /** Takes the next event of the log. */
  void add(Event event) {
    String id = event.taskId();
    if (id == null) {
      return;
    }
    Track track = tracks.computeIfAbsent(id, unused -> new Track());
    Kind before = track.kinds.lastEntry().getValue();
    Kind after = kindAfter(event, before);
    track.kinds.put(event.time(), after);
    if ((before == Kind.ATTEMPT) != (after == Kind.ATTEMPT)) {
      attempts.change(event.time(), after == Kind.ATTEMPT ? 1 : -1);
      heldBy.values().remove(id);
      if (after == Kind.ATTEMPT) {
        heldBy.put(String.valueOf(event.actor()), id);
      }
    }
    switch (event.type()) {
      case ADDED, IMPORTED -> {
        String source = heldBy.get(event.actor());
        track.added = event.time();
        track.origin = source == null ? null : new Point(source, event.sequence(), event.time());
      }
      case SUBMITTED, APPROVED, RECOVERED -> {
        if (event.status() == Status.SUBMITTED) {
          track.finish = new Point(id, event.sequence(), event.time());
          last = track.finish;
        }
      }
      case RAN -> {
        Kind kind =
            event.gate() == null
                ? Kind.ATTEMPT
                : event.gate() == Gate.REVIEW ? Kind.REVIEW : Kind.CHECK;
        Instant start = event.time().minus(requireNonNull(event.duration()));
        String agentId = String.valueOf(event.actor());
        programRuns.add(new Ran(id, kind, start, event.time(), agentId, event.checkResult()));
        if (kind == Kind.CHECK) {
          boolean counts = event.checkResult() != CheckResult.CANCELLED;
          for (Load load : counts ? List.of(checks, track.checks) : List.of(checks)) {
            load.change(start, 1);
            load.change(event.time(), -1);
          }
        }
      }
      default -> {}
    }
  }

  List<Report.ProgramRun> programRuns() {
    return List.copyOf(programRuns);
  }

  private Kind kindAfter(Event event, Kind before) {
    Status status = event.status();
    if (status != Status.IN_REVIEW) {
      return status == Status.CLAIMED && event.type() != EventType.DELETED
          ? Kind.ATTEMPT
          : status == Status.OPEN ? Kind.WAITING_FOR_JOB : Kind.WAITING_FOR_PERSON;
    }
    boolean isAtReview = event.gate() == Gate.REVIEW;
    return switch (event.type()) {
      case CLAIMED -> isAtReview ? Kind.REVIEW : before;
      case RELEASED, EXPIRED, REVOKED -> before == Kind.REVIEW ? Kind.WAITING_FOR_PERSON : before;
      case REVIEW_REQUESTED ->
          isAtReview || event.gate() == null ? Kind.WAITING_FOR_PERSON : Kind.WAITING_IN_QUEUE;
      // An approval names the gate that was passed, and not the one that comes next.
      case APPROVED ->
          !isAtReview && needsReview.test(requireNonNull(event.taskId()))
              ? Kind.WAITING_FOR_PERSON
              : Kind.WAITING_IN_QUEUE;
      case WAIT_REPORTED -> event.text() == null ? Kind.WAITING_IN_QUEUE : Kind.WAITING_FOR_PERSON;
      default -> before;
    };
  }

  /** Walks back from the last task to finish, given the tasks that each one has to wait for. */
  CriticalPath criticalPath(Function<String, Collection<String>> prerequisites) {
    NavigableMap<Instant, Integer> jobs = attempts.levels();
    NavigableMap<Instant, Integer> queue = checks.levels();
    Instant first = jobs.higherKey(Instant.MIN);
    Deque<Span> path = new ArrayDeque<>();
    for (Point end = last; end != null && first != null; ) {
      long sequence = end.sequence();
      Track track = requireNonNull(tracks.get(end.taskId()));
      Point previous =
          Stream.concat(
                  Stream.ofNullable(track.origin),
                  prerequisites.apply(end.taskId()).stream()
                      .flatMap(id -> Stream.ofNullable(tracks.get(id)))
                      .flatMap(other -> Stream.ofNullable(other.finish)))
              .filter(point -> point.sequence() < sequence && !point.time().isBefore(track.added))
              .max(comparingLong(Point::sequence))
              .orElse(null);
      Instant start = previous != null ? previous.time() : track.added;
      prepend(path, end, start.isBefore(first) ? first : start, jobs, queue);
      end = previous;
    }
    while (!path.isEmpty() && path.getFirst().kind() == Kind.IDLE) {
      path.removeFirst();
    }
    return new CriticalPath(List.copyOf(path), timePerSlot(jobs), timePerSlot(queue));
  }

  /** Puts what one task did between two moments in front of the path. */
  private void prepend(
      Deque<Span> path,
      Point until,
      Instant from,
      NavigableMap<Instant, Integer> jobs,
      NavigableMap<Instant, Integer> queue) {
    if (!from.isBefore(until.time())) {
      return;
    }
    String id = until.taskId();
    Track track = requireNonNull(tracks.get(id));
    NavigableMap<Instant, Integer> ownChecks = track.checks.levels();
    TreeSet<Instant> moments = new TreeSet<>(List.of(from));
    Stream.of(track.kinds, jobs, queue)
        .forEach(changes -> moments.addAll(changes.subMap(from, until.time()).keySet()));
    Instant end = until.time();
    for (Instant start : moments.descendingSet()) {
      Kind kind = at(track.kinds, start);
      if (kind != Kind.ATTEMPT && at(ownChecks, start) > 0) {
        kind = Kind.CHECK;
      } else if (kind == Kind.WAITING_FOR_JOB || kind == Kind.WAITING_IN_QUEUE) {
        Kind withoutAgents = at(queue, start) > 0 ? Kind.WAITING_IN_QUEUE : Kind.IDLE;
        kind = at(jobs, start) > 0 ? kind : withoutAgents;
      }
      Span next = path.peekFirst();
      boolean continues = next != null && next.kind() == kind && next.taskId().equals(id);
      path.addFirst(new Span(id, kind, start, continues ? path.removeFirst().end() : end));
      end = start;
    }
  }

  private static <T> T at(NavigableMap<Instant, T> values, Instant time) {
    return requireNonNull(values.floorEntry(time)).getValue();
  }

  /** The time of all runs, shared among the most that ran at once. */
  private static Duration timePerSlot(NavigableMap<Instant, Integer> levels) {
    Duration total = Duration.ZERO;
    int most = 1;
    for (Map.Entry<Instant, Integer> level : levels.entrySet()) {
      Instant end = levels.higherKey(level.getKey());
      if (level.getValue() > 0 && end != null) {
        total = total.plus(Duration.between(level.getKey(), end).multipliedBy(level.getValue()));
        most = Math.max(most, level.getValue());
      }
    }
    return total.dividedBy(most);
  }
}
