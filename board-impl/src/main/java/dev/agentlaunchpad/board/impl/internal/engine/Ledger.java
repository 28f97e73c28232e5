package dev.agentlaunchpad.board.impl.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.SideRecord;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The board's records within one call, at one instant.
 *
 * <p>Tasks come out with expiry applied, unless a method says "stored". {@link #save} keeps three
 * things true so that no caller has to: an expiry is logged once, before whatever follows it; a
 * task knows whether it waits for a dependency; and its dependents learn when it frees them.
 */
final class Ledger {
  private static final int TASKS_REMEMBERED = 256;

  private final Store.Reader reader;
  private final Store.@Nullable Writer writer;
  private final Instant now;
  private final Map<List<?>, Supplier<?>> findings;

  /** Spares a store that is not in memory the second fetch of a record within a call. */
  private final Map<String, Optional<Stored>> remembered = new HashMap<>();

  private long lastSequence = -1;

  /** A ledger for reading. */
  Ledger(Store.Reader reader, Instant now) {
    this(reader, null, now, Map.of());
  }

  Ledger(Store.Writer writer, Instant now, Map<List<?>, Supplier<?>> findings) {
    this(writer, writer, now, findings);
  }

  private Ledger(
      Store.Reader reader,
      Store.@Nullable Writer writer,
      Instant now,
      Map<List<?>, Supplier<?>> findings) {
    this.reader = reader;
    this.writer = writer;
    this.now = now;
    this.findings = findings;
  }

  Instant now() {
    return now;
  }

  /** The task as stored, hidden or not. */
  @Nullable TaskRecord stored(String id) {
    return (TaskRecord) get(Keys.task(id));
  }

  @Nullable TaskRecord find(String id) {
    TaskRecord task = stored(id);
    return task == null || task.isHidden() ? null : current(task);
  }

  TaskRecord require(String id) {
    TaskRecord task = find(id);
    if (task == null) {
      throw Refusals.notFound(id);
    }
    return task;
  }

  TaskRecord current(TaskRecord stored) {
    return Attempts.afterExpiry(stored, now);
  }

  /** Every stored task by id, the hidden ones too. */
  Scan<TaskRecord> storedTasks() {
    return scan(Kind.TASK.prefix(), TaskRecord.class);
  }

  /** Visits every visible task, by id. */
  void forEachTask(Consumer<TaskRecord> visitor) {
    for (TaskRecord task : storedTasks()) {
      if (!task.isHidden()) {
        visitor.accept(current(task));
      }
    }
  }

  /** The stored tasks under an index prefix of {@link Keys}. None is hidden. */
  Scan<TaskRecord> storedTasks(String indexPrefix) {
    return Scan.index(reader, TaskRecord.class, indexPrefix);
  }

  /** The tasks under a live lease, the first to run out first. */
  Scan<TaskRecord> leased() {
    return storedTasks(Keys.LEASES).from(Keys.leasesFrom(now.plusMillis(1)));
  }

  /** The stored tasks whose lease has run out without that being recorded. */
  Scan<TaskRecord> lapsed() {
    return storedTasks(Keys.LEASES).before(Keys.leasesFrom(now.plusMillis(1)));
  }

  @Nullable TaskRecord heldBy(String agentId) {
    for (TaskRecord task : storedTasks(Keys.heldBy(agentId))) {
      if (requireNonNull(task.lease()).isLive(now)) {
        return task;
      }
    }
    return null;
  }

  List<String> blockedBy(TaskRecord task) {
    if (task.waitsFor() == null) {
      return List.of();
    }
    return task.spec().dependsOn().stream().filter(id -> !isSubmitted(id)).toList();
  }

  @Nullable AgentRecord agent(String id) {
    return (AgentRecord) get(Keys.agent(id));
  }

  MetaRecord meta() {
    return requireNonNullElse((MetaRecord) get(MetaRecord.KEY), MetaRecord.NEW);
  }

  Scan<EventRecord> events() {
    return scan(Kind.EVENT.prefix(), EventRecord.class);
  }

  /** The events under an index prefix of {@link Keys}. */
  Scan<EventRecord> events(String indexPrefix) {
    return Scan.index(reader, EventRecord.class, indexPrefix);
  }

  long lastSequence() {
    if (lastSequence < 0) {
      EventRecord last = events().backwards().first();
      lastSequence = last == null ? 0 : last.sequence();
    }
    return lastSequence;
  }

  <T extends Stored> Scan<T> scan(String keyPrefix, Class<T> type) {
    return Scan.keys(reader, type, keyPrefix);
  }

  @Nullable Stored get(String key) {
    Optional<Stored> known = remembered.get(key);
    if (known != null) {
      return known.orElse(null);
    }
    Document document = reader.get(key);
    Stored record = document == null ? null : Stored.of(document);
    remember(key, record);
    return record;
  }

  Task view(TaskRecord task) {
    return new Views.TaskView(task, blockedBy(task), now);
  }

  List<Task> views(List<TaskRecord> tasks) {
    List<Task> views = new ArrayList<>(tasks.size());
    for (TaskRecord task : tasks) {
      views.add(view(task));
    }
    return Collections.unmodifiableList(views);
  }

  Lease leaseView(TaskRecord task) {
    return Views.lease(task, now);
  }

  /** Saves a task and logs why. */
  Outcome record(TaskRecord task, EventType type, @Nullable String actor, @Nullable String text) {
    List<TaskRecord> freed = new ArrayList<>();
    TaskRecord saved = save(task, freed);
    log(type, actor, saved, text);
    freed.sort(Readiness.ORDER);
    List<String> ids = new ArrayList<>();
    for (TaskRecord ready : freed) {
      ids.add(ready.id());
    }
    return new Views.OutcomeView(view(saved), List.copyOf(ids));
  }

  /** Saves a task that came from this ledger, or a new one. */
  TaskRecord save(TaskRecord task) {
    return save(task, new ArrayList<>());
  }

  private TaskRecord save(TaskRecord task, List<TaskRecord> freed) {
    TaskRecord before = stored(task.id());
    State.Claimed lease = before == null || before.isHidden() ? null : before.lease();
    if (before != null && lease != null && !lease.isLive(now)) {
      append(EventType.EXPIRED, lease.agentId(), current(before), Attempts.expiryReason(lease));
    }
    boolean sameNeeds =
        before != null
            && !before.isHidden()
            && before.spec().dependsOn().equals(task.spec().dependsOn());
    TaskRecord saved =
        task.withWaitsFor(
            before != null && sameNeeds ? before.waitsFor() : unsubmittedDependency(task));
    put(saved);
    if (saved.freesDependents() != (before != null && before.freesDependents())) {
      updateDependents(saved.id(), saved.freesDependents(), freed);
    }
    return saved;
  }

  /** Records the expiry of these stored tasks, whose leases have run out, and returns them. */
  List<TaskRecord> recordExpiries(Iterable<TaskRecord> lapsed) {
    List<TaskRecord> recorded = new ArrayList<>();
    for (TaskRecord task : lapsed) {
      recorded.add(save(current(task)));
    }
    return recorded;
  }

  /** Records the task's expiry, if there is one to record. */
  TaskRecord settle(TaskRecord task) {
    return requireNonNull(stored(task.id())).status() == task.status() ? task : save(task);
  }

  /** Appends an event and notes that its actor is there. */
  EventRecord log(
      EventType type, @Nullable String actor, @Nullable TaskRecord task, @Nullable String text) {
    if (actor != null) {
      AgentRecord agent = agent(actor);
      if (agent == null || !agent.lastActedAt().equals(now)) {
        put(new AgentRecord(actor, agent == null ? List.of() : agent.capabilities(), now));
      }
    }
    return append(type, actor, task, text);
  }

  /** Stores a record as it is, with none of the upkeep of {@link #save}. */
  void put(Stored record) {
    requireNonNull(writer).put(record);
    if (record instanceof EventRecord event) {
      lastSequence = lastSequence < 0 ? -1 : Math.max(lastSequence, event.sequence());
    } else {
      remember(record.key(), record);
    }
  }

  void remove(String key) {
    requireNonNull(writer).remove(key);
    remember(key, null);
  }

  /**
   * Removes every task, agent and event and starts a new epoch. Side tables stay, and the tasks
   * file still counts as taken in.
   */
  void clear() {
    MetaRecord meta = meta();
    List<SideRecord> kept = new ArrayList<>();
    scan(Kind.SIDE.prefix(), SideRecord.class).forEach(kept::add);
    requireNonNull(writer).clear();
    remembered.clear();
    lastSequence = 0;
    kept.forEach(this::put);
    put(new MetaRecord(meta.epoch() + 1, 1, meta.fingerprint(), meta.warnings()));
  }

  /**
   * The result of slow work, such as running git, that must not hold the store's lock. The first
   * time, this abandons the transaction; the work is done outside it and the whole call runs again,
   * with all its checks.
   *
   * @param key everything that the result depends on
   */
  @SuppressWarnings("unchecked") // A key always stands for the same work.
  <T> T outside(List<?> key, Supplier<T> work) {
    Supplier<?> finding = findings.get(key);
    if (finding == null) {
      throw new NeedsOutside(key, work);
    }
    return (T) finding.get();
  }

  /** The last, because plans tend to be done in order and then it is the only one to wait for. */
  @Nullable String unsubmittedDependency(TaskRecord task) {
    List<String> dependencies = task.spec().dependsOn();
    for (int i = dependencies.size() - 1; i >= 0; i--) {
      if (!isSubmitted(dependencies.get(i))) {
        return dependencies.get(i);
      }
    }
    return null;
  }

  private void updateDependents(String id, boolean submitted, List<TaskRecord> freed) {
    for (TaskRecord dependent : storedTasks(Keys.dependentsOf(id))) {
      if (submitted ? id.equals(dependent.waitsFor()) : dependent.waitsFor() == null) {
        TaskRecord updated =
            dependent.withWaitsFor(submitted ? unsubmittedDependency(dependent) : id);
        put(updated);
        if (Readiness.isReady(current(updated), now)) {
          freed.add(updated);
        }
      }
    }
  }

  private boolean isSubmitted(String id) {
    TaskRecord task = stored(id);
    return task != null && task.freesDependents();
  }

  private EventRecord append(
      EventType type, @Nullable String actor, @Nullable TaskRecord task, @Nullable String text) {
    EventRecord event =
        new EventRecord(
            lastSequence() + 1,
            now,
            type,
            actor,
            task == null ? null : task.id(),
            task == null ? null : task.status(),
            text);
    put(event);
    return event;
  }

  private void remember(String key, @Nullable Stored record) {
    if (remembered.size() >= TASKS_REMEMBERED) {
      remembered.clear();
    }
    remembered.put(key, Optional.ofNullable(record));
  }

  /** Carries work out of the transaction; see {@link #outside}. */
  @SuppressWarnings("serial") // Never leaves the call that threw it.
  static final class NeedsOutside extends RuntimeException {
    private final List<?> key;
    private final Supplier<?> work;

    private NeedsOutside(List<?> key, Supplier<?> work) {
      super(null, null, false, false);
      this.key = key;
      this.work = work;
    }

    /** A refusal is kept too, and thrown where the call asks again: after its own checks. */
    void runInto(Map<List<?>, Supplier<?>> findings) {
      try {
        Object result = work.get();
        findings.put(key, () -> result);
      } catch (BoardException refusal) {
        findings.put(
            key,
            () -> {
              throw refusal;
            });
      }
    }
  }
}
