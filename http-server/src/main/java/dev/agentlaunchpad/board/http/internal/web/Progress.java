package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tasks done and planned over time, shares by agent, and the latest events. */
final class Progress {
  private static final int INTERVALS = 96;
  private static final int AGENTS = 50;
  private static final int EVENTS = 12;
  private static final int EVENT_CHARACTERS = 140;
  private static final Duration SHORTEST_SPAN = Duration.ofMinutes(1);

  /** How far back the chart reaches. Without one, it starts with the oldest task. */
  enum Range {
    HOUR(Duration.ofHours(1)),
    DAY(Duration.ofDays(1)),
    WEEK(Duration.ofDays(7));

    private final Duration length;

    Range(Duration length) {
      this.length = length;
    }
  }

  private Progress() {}

  static Object of(BoardView board, Queries queries, @Nullable Range range) {
    Instant now = queries.now();
    List<Instant> planned = new ArrayList<>();
    List<Instant> done = new ArrayList<>();
    for (Task task : board.tasks()) {
      if (task.status() != Status.CANCELLED) {
        planned.add(task.createdAt());
      }
      if (task.status() == Status.SUBMITTED) {
        done.add(requireNonNull(task.submission()).submittedAt());
      }
    }
    Instant start =
        range == null
            ? planned.stream().reduce(now.minus(SHORTEST_SPAN), (a, b) -> a.isBefore(b) ? a : b)
            : now.minus(range.length);
    Summary summary = board.summary();
    return JsonObject.of("points", points(start, now, planned, done))
        .with("done_last_hour", done.size() - countUpTo(now.minus(Range.HOUR.length), done))
        .with("earned_shares", summary.earnedShares())
        .with("total_shares", summary.totalShares())
        .with("earnings", JsonObject.startOf(summary.earnings(), AGENTS, Progress::earnings))
        .with("events", Cards.events(latestEvents(queries), EVENT_CHARACTERS))
        .build();
  }

  private static List<Object> points(
      Instant start, Instant end, List<Instant> planned, List<Instant> done) {
    Duration span = Duration.between(start, end);
    List<Object> points = new ArrayList<>();
    for (int i = 0; i <= INTERVALS; i++) {
      Instant time = start.plus(span.multipliedBy(i).dividedBy(INTERVALS));
      points.add(
          JsonObject.of("time", Wire.time(time))
              .with("planned", countUpTo(time, planned))
              .with("done", countUpTo(time, done))
              .build());
    }
    return points;
  }

  private static long countUpTo(Instant end, List<Instant> times) {
    return times.stream().filter(time -> !time.isAfter(end)).count();
  }

  private static Object earnings(Summary.Earnings earned) {
    return Map.of("agent_id", earned.agentId(), "tasks", earned.tasks(), "shares", earned.shares());
  }

  private static List<Event> latestEvents(Queries queries) {
    String after = Long.toString(Math.max(0, queries.lastSequence() - EVENTS));
    PageRequest page = PageRequest.first(EVENTS).at(after);
    List<Event> events =
        new ArrayList<>(queries.events(EventFilter.builder().build(), page).items());
    Collections.reverse(events);
    return events;
  }
}
