package dev.agentlaunchpad.board.http.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Payloads;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tasks done and planned over time, shares by agent, and the latest events. */
final class ProgressView {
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

  private ProgressView() {}

  static Object of(BoardView board, @Nullable Range range) {
    Instant now = board.queries().now();
    List<Instant> planned = new ArrayList<>();
    List<Instant> done = new ArrayList<>();
    for (TaskReference task : board.known()) {
      if (task.state() != DisplayStatus.CANCELLED) {
        planned.add(task.createdAt());
      }
      if (task.doneAt() != null) {
        done.add(task.doneAt());
      }
    }
    Instant start =
        range == null
            ? planned.stream().reduce(now.minus(SHORTEST_SPAN), (a, b) -> a.isBefore(b) ? a : b)
            : now.minus(range.length);
    Instant readSince = requireNonNullElse(board.readSince(), Instant.MIN);
    boolean isCut = range == null ? board.readSince() != null : readSince.isAfter(start);
    Instant hourAgo = now.minus(Range.HOUR.length);
    Summary summary = board.summary();
    return JsonObject.of("points", points(isCut ? readSince : start, now, summary, planned, done))
        .with("is_cut", isCut)
        .with("done_last_hour", countAfter(hourAgo, done))
        .with("may_be_more", readSince.isAfter(hourAgo))
        .with("sets_shares", board.setsShares())
        .with("earned_shares", summary.earnedShares())
        .with("total_shares", summary.totalShares())
        .with("spending", spending(summary.spending()))
        .with("earnings", JsonObject.startOf(summary.earnings(), AGENTS, Payloads::earnings))
        .with("events", History.toJson(latestEvents(board.queries()), EVENT_CHARACTERS));
  }

  /** Counts back from the totals, which needs no task that was finished before the start. */
  private static List<Object> points(
      Instant start, Instant end, Summary summary, List<Instant> planned, List<Instant> done) {
    Duration span = Duration.between(start, end);
    List<Object> points = new ArrayList<>();
    for (int i = 0; i <= INTERVALS; i++) {
      Instant time = start.plus(span.multipliedBy(i).dividedBy(INTERVALS));
      points.add(
          JsonObject.of("time", Wire.time(time))
              .with(
                  "planned",
                  summary.total() - summary.count(Status.CANCELLED) - countAfter(time, planned))
              .with("done", summary.count(Status.SUBMITTED) - countAfter(time, done)));
    }
    return points;
  }

  private static Object spending(Summary.Spending spent) {
    return JsonObject.of("runs", spent.runs())
        .with("seconds", Wire.seconds(spent.duration()))
        .with("cost", spent.costUsd())
        .with("is_estimate", spent.estimatedRuns() > 0)
        .with("unpriced", spent.runsOfUnknownCost());
  }

  private static long countAfter(Instant start, List<Instant> times) {
    return times.stream().filter(start::isBefore).count();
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
