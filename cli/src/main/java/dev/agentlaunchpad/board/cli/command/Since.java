package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.internal.Loose;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The option {@code --since}: a moment, given as a time or as how long ago it was. */
public final class Since {
  public static final Parameter OPTION =
      Parameter.option(
          "--since",
          "WHEN",
          "Start this long ago, as in 90s, 1h30m, 12h or 7d, or at a time such as 2026-03-01T09:30Z.");

  private Since() {}

  /** The moment by the board's clock; null without the option. */
  public static @Nullable Instant read(Call call) {
    Function<Instant, Instant> fromNow = call.arguments().read(OPTION, Since::parse);
    return fromNow == null ? null : fromNow.apply(call.queries().now());
  }

  /**
   * The sequence number of the last event before this time, or 0. The log is in order of time, so
   * it is bisected.
   */
  public static long lastEventBefore(Instant time, Queries queries) {
    long low = 0;
    long high = queries.lastSequence();
    while (low < high) {
      long middle = (low + high) / 2;
      PageRequest one = PageRequest.first(1).at(Long.toString(middle));
      List<Event> next = queries.events(EventFilter.builder().build(), one).items();
      if (!next.isEmpty() && next.get(0).time().isBefore(time)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static Function<Instant, Instant> parse(String name, String value) {
    String text = value.strip();
    Duration ago = Loose.length(text);
    if (ago != null) {
      return now -> now.minus(ago);
    }
    try {
      Instant time = Loose.time(name, text);
      return now -> time;
    } catch (BoardException e) {
      throw Loose.wrongType(
          name,
          "a duration such as 12h (s, m, h, d or w), or a time with its zone such as 2026-03-01T09:30Z",
          value);
    }
  }
}
