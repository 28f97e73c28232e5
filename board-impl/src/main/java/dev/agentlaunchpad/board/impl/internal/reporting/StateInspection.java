package dev.agentlaunchpad.board.impl.internal.reporting;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.StateReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** What a store holds, read without opening a board on it. */
public final class StateInspection implements StateReport {
  private final String location;
  private final Map<Status, Integer> counts = new EnumMap<>(Status.class);
  private final List<Lease> liveLeases = new ArrayList<>();
  private final List<Lease> expiredLeases = new ArrayList<>();
  private final List<Task> submissions = new ArrayList<>();
  private final List<String> hiddenTasks = new ArrayList<>();
  private String format = "unknown";
  private OptionalLong sizeBytes = OptionalLong.empty();
  private List<String> damage = List.of();
  private boolean usable;
  private long events;

  private StateInspection(String location) {
    this.location = location;
  }

  public static StateReport of(String location, Supplier<Store> opener, BoardSettings settings) {
    try (Store store = opener.get()) {
      StateInspection report =
          store.read(
              reader ->
                  new StateInspection(location).read(new Ledger(reader, settings.now(reader))));
      report.format = store.format();
      report.sizeBytes = store.sizeBytes();
      report.damage = store.flaws();
      report.usable = true;
      return report;
    } catch (BoardException e) {
      return ofFailure(location, e);
    }
  }

  /** A store's failure is its damage. Any other is thrown. */
  public static StateReport ofFailure(String location, BoardException failure) {
    if (failure.code() != ErrorCode.STORAGE_ERROR) {
      throw failure;
    }
    StateInspection report = new StateInspection(location);
    report.damage = List.of(String.valueOf(failure.getMessage()));
    return report;
  }

  private StateInspection read(Ledger ledger) {
    for (TaskRecord stored : ledger.storedTasks()) {
      if (stored.isHidden()) {
        hiddenTasks.add(stored.id());
        continue;
      }
      TaskRecord task = ledger.current(stored);
      counts.merge(task.status(), 1, Integer::sum);
      if (stored.lease() != null) {
        (task.lease() != null ? liveLeases : expiredLeases).add(ledger.leaseView(stored));
      } else if (task.freesDependents()) {
        submissions.add(ledger.view(task));
      }
    }
    events = ledger.lastSequence();
    return this;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public String format() {
    return format;
  }

  @Override
  public OptionalLong sizeBytes() {
    return sizeBytes;
  }

  @Override
  public List<String> damage() {
    return damage;
  }

  @Override
  public boolean isUsable() {
    return usable;
  }

  @Override
  public int count(Status status) {
    return counts.getOrDefault(status, 0);
  }

  @Override
  public long events() {
    return events;
  }

  @Override
  public List<Lease> liveLeases() {
    return Collections.unmodifiableList(liveLeases);
  }

  @Override
  public List<Lease> expiredLeases() {
    return Collections.unmodifiableList(expiredLeases);
  }

  @Override
  public List<Task> submissions() {
    return Collections.unmodifiableList(submissions);
  }

  @Override
  public List<String> hiddenTasks() {
    return Collections.unmodifiableList(hiddenTasks);
  }

  @Override
  public String toString() {
    return Wire.describe(
        "StateReport", "location", location, "format", format, "counts", counts, "damage", damage);
  }
}
