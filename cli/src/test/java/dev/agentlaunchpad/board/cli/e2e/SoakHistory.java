package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.EventType;
import java.util.List;
import java.util.Map;

/**
 * What a soak's clients were told, and what the board held at the end. Moments are {@link
 * System#nanoTime}; the board's times are nanoseconds since 1970.
 *
 * @param calls each agent's in the order made; an agent claims once, and renews at most once
 * @param clock the settings that the board's clock went through
 * @param log the board's events, oldest first
 * @param submitters who submitted each submitted task, by its final status
 */
record SoakHistory(
    Map<String, List<String>> dependencies,
    List<Call> calls,
    List<Setting> clock,
    List<Change> log,
    Map<String, String> submitters) {

  record Change(EventType type, String task, String agent) {}

  enum Answer {
    DONE,
    REFUSED,
    /** The server died first, or said that the change may or may not have been stored. */
    UNKNOWN
  }

  /** A request for a change. The task is null for a {@code claim_next} that gave none. */
  record Call(Change change, Answer answer, long sent, long answered, long leaseExpiry) {
    boolean did(EventType type) {
      return answer == Answer.DONE && change.type() == type;
    }

    boolean gaveLease() {
      return did(EventType.CLAIMED) || did(EventType.RENEWED);
    }
  }

  /** From just before an offset was set until just after the next one was. */
  record Setting(long offset, long since, long until) {}

  /** The first moment from this one on at which the board's clock can have shown this time. */
  long firstReached(long time, long from) {
    long first = Long.MAX_VALUE;
    for (Setting setting : clock) {
      long moment = Math.max(Math.max(from, setting.since()), time - setting.offset());
      if (moment <= setting.until()) {
        first = Math.min(first, moment);
      }
    }
    return first;
  }
}
