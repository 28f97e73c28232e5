package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a soak has seen so far. Workers and faults write to it at once. */
final class SoakRecord {
  /** Evidence that work was done and that faults struck. A run needs some of each. */
  enum Sign {
    SUBMISSIONS,
    CALLS_CUT_BY_A_KILL,
    SERVERS_SEEN_STOPPED,
    READERS_SEEN_STOPPED,
    SIDE_FILES_REMOVED,
    STORAGE_ERRORS,
    JUMPS_FORWARD_SEEN,
    JUMPS_BACK_SEEN,
    LEASES_OUTLIVED
  }

  final List<String> surprises = new CopyOnWriteArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final Map<Sign, Integer> signs = new EnumMap<>(Sign.class);
  private final Set<Sign> owed = EnumSet.allOf(Sign.class);
  private Call lastLease;

  SoakRecord(StoreKind store) {
    if (store == StoreKind.POSTGRES) {
      owed.remove(Sign.SIDE_FILES_REMOVED);
    }
  }

  synchronized void add(Call call) {
    calls.add(call);
    if (call.did(EventType.SUBMITTED)) {
      count(Sign.SUBMISSIONS);
    }
    if (call.gaveLease() && (lastLease == null || call.sent() > lastLease.answered())) {
      if (lastLease != null) {
        countJump(call.leaseExpiry() - lastLease.leaseExpiry(), call.answered() - lastLease.sent());
      }
      lastLease = call;
    }
  }

  synchronized void count(Sign sign) {
    signs.merge(sign, 1, Integer::sum);
  }

  synchronized int seen(Sign sign) {
    return signs.getOrDefault(sign, 0);
  }

  synchronized List<Sign> missingSigns() {
    return owed.stream().filter(sign -> seen(sign) == 0).toList();
  }

  synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  @Override
  public synchronized String toString() {
    return calls.size() + " calls, " + signs.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private void countJump(long onTheBoard, long atMostInTruth) {
    if (onTheBoard < 0) {
      count(Sign.JUMPS_BACK_SEEN);
    } else if (onTheBoard > atMostInTruth + Duration.ofMillis(1).toNanos()) {
      count(Sign.JUMPS_FORWARD_SEEN);
    }
  }
}
