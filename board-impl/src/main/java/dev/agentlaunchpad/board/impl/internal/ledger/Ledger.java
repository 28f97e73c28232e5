package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.ChildCounts;
import dev.agentlaunchpad.board.impl.internal.model.Counter;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The board's tasks within one call, at one instant.
 *
 * <p>Tasks come out with expiry applied, unless a method says "stored". {@link #save} logs an
 * expiry once, before whatever follows it, and has {@link DerivedData} updated, so that no caller
 * has to.
 */
public final class Ledger extends Records {
  /** Bounds the cost of a view of a task. Only what it shows is cut, and no rule. */
  private static final int MOST_ANCESTORS = 100;

  private final Instant now;
  private final SlowWork outside;
  private final DerivedData derived = new DerivedData(this);

  /** A ledger for reading. */
  public Ledger(Store.Reader reader, Instant now) {
    super(reader, null);
    this.now = now;
    this.outside = SlowWork.NONE;
  }

  public Ledger(Store.Writer writer, Instant now, SlowWork outside) {
    super(writer, writer);
    this.now = now;
    this.outside = outside;
  }

  public Instant now() {
    return now;
  }

  /** The task as stored, hidden or not. */
  public @Nullable TaskRecord stored(String id) {
    return (TaskRecord) get(Keys.task(id));
  }

  public @Nullable TaskRecord find(String id) {
    TaskRecord task = stored(id);
    return task == null || task.isHidden() ? null : current(task);
  }

  public TaskRecord require(String id) {
    TaskRecord task = find(id);
    if (task == null) {
      throw Refusals.notFound(id);
    }
    return task;
  }

  public TaskRecord current(TaskRecord stored) {
    return Attempts.afterExpiry(stored, now);
  }

  /** Every stored task by id, the hidden ones too. */
  public Scan<TaskRecord> storedTasks() {
    return scan(Kind.TASK.prefix(), TaskRecord.class);
  }

  /** Visits every visible task, by id. */
  public void forEachTask(Consumer<TaskRecord> visitor) {
    for (TaskRecord task : storedTasks()) {
      if (!task.isHidden()) {
        visitor.accept(current(task));
      }
    }
  }

  /** The stored tasks under a prefix of an {@link Index}. None is hidden. */
  public Scan<TaskRecord> storedTasks(String indexPrefix) {
    return scanIndex(indexPrefix, TaskRecord.class);
  }

  /** The tasks whose work or gate is under a live lease, the first to run out first. */
  public Scan<TaskRecord> leased() {
    return storedTasks(Index.LEASES.prefix()).from(Index.LEASES.from(now.plusMillis(1)));
  }

  /** The stored tasks whose lease has run out without that being recorded. */
  public Scan<TaskRecord> lapsed() {
    return storedTasks(Index.LEASES.prefix()).before(Index.LEASES.from(now.plusMillis(1)));
  }

  public @Nullable TaskRecord heldBy(String agentId) {
    for (TaskRecord task : storedTasks(Index.HOLDER.under(agentId))) {
      if (requireNonNull(task.lease()).isLive(now)) {
        return task;
      }
    }
    return null;
  }

  public Task view(TaskRecord task) {
    return view(task, id -> false);
  }

  /**
   * As {@link #view(TaskRecord)}, sparing the store a look at the tasks that are known to be
   * unfinished.
   */
  public Task view(TaskRecord task, Predicate<String> isUnfinished) {
    return Views.task(this, task, isUnfinished);
  }

  /** The task's parent, that one's parent and so on, as far as they are visible. */
  public List<TaskRecord> ancestors(TaskRecord task) {
    List<TaskRecord> ancestors = new ArrayList<>(0);
    for (TaskRecord next = task;
        next.spec().parent() != null && ancestors.size() < MOST_ANCESTORS; ) {
      next = find(next.spec().parent());
      if (next == null) {
        break;
      }
      ancestors.add(next);
    }
    return ancestors;
  }

  /** The task's children, by id. */
  public Iterable<TaskRecord> storedChildren(TaskRecord task) {
    return task.children().total() == 0 ? List.of() : storedTasks(Index.CHILDREN.under(task.id()));
  }

  /** The task's events in this index, without those of a deleted task that had its id. */
  public Scan<EventRecord> eventsOf(TaskRecord task, Index index) {
    String prefix = index.under(task.id());
    return events(prefix).from(prefix + Keys.number(task.origin().afterEvent() + 1));
  }

  public List<Task> views(List<TaskRecord> tasks) {
    List<Task> views = new ArrayList<>(tasks.size());
    for (TaskRecord task : tasks) {
      views.add(view(task));
    }
    return Collections.unmodifiableList(views);
  }

  public Lease leaseView(TaskRecord task) {
    return Views.lease(task, now);
  }

  /** Saves a task, logs why, and completes the derived. */
  public Outcome record(
      TaskRecord task, EventType type, @Nullable String actor, @Nullable String text) {
    return record(task, type, actor, text, EventDetails.NONE);
  }

  public Outcome record(
      TaskRecord task,
      EventType type,
      @Nullable String actor,
      @Nullable String text,
      EventDetails details) {
    log(type, actor, save(task), text, details);
    List<String> madeReady = derived.finish();
    return new Views.OutcomeView(view(requireNonNull(stored(task.id()))), madeReady);
  }

  /** Saves a task that came from this ledger, or a new one. */
  public TaskRecord save(TaskRecord task) {
    TaskRecord before = stored(task.id());
    State.Claimed lease = before == null || before.isHidden() ? null : before.lease();
    if (before != null && lease != null && !lease.isLive(now)) {
      append(
          EventType.EXPIRED,
          lease.agentId(),
          current(before),
          Attempts.expiryReason(lease),
          EventDetails.at(lease.gate()));
    }
    return derived.replace(before, task);
  }

  /** Removes a task that nothing depends on. */
  public void delete(TaskRecord task) {
    derived.count(settle(task), -1);
    remove(task.key());
  }

  /** Stores a record where there was none, and counts it. Whom a task waits for has to be right. */
  public void load(Stored record) {
    put(record);
    derived.loaded(record);
  }

  /**
   * Works out anew all that is derived from the records of these kinds, and stores their index
   * keys.
   */
  public void rebuild(Kind... kinds) {
    for (Kind kind : kinds) {
      for (Counter counter : Counter.values()) {
        if (counter.source() == kind) {
          scan(counter.prefix(), Stored.class).forEach(total -> remove(total.key()));
        }
      }
      for (Stored record : all(kind)) {
        load(
            record instanceof TaskRecord task
                ? task.withDerived(derived.blockerOf(task), ChildCounts.NONE)
                : record);
      }
    }
    finish();
  }

  /** Brings the derived data up to date. A write ends with this. */
  public void finish() {
    derived.finish();
  }

  /** Records the expiry of these stored tasks, whose leases have run out, and returns them. */
  public List<TaskRecord> recordExpiries(Iterable<TaskRecord> lapsed) {
    List<TaskRecord> recorded = new ArrayList<>();
    for (TaskRecord task : lapsed) {
      recorded.add(save(current(task)));
    }
    return recorded;
  }

  /** Records the task's expiry, if there is one to record. */
  public TaskRecord settle(TaskRecord task) {
    return requireNonNull(stored(task.id())).state().equals(task.state()) ? task : save(task);
  }

  /** Appends an event and notes that its actor is there. */
  public EventRecord log(
      EventType type, @Nullable String actor, @Nullable TaskRecord task, @Nullable String text) {
    return log(type, actor, task, text, EventDetails.NONE);
  }

  public EventRecord log(
      EventType type,
      @Nullable String actor,
      @Nullable TaskRecord task,
      @Nullable String text,
      EventDetails details) {
    if (actor != null) {
      AgentRecord agent = agent(actor);
      if (agent == null || !agent.lastActedAt().equals(now)) {
        put(new AgentRecord(actor, agent == null ? List.of() : agent.capabilities(), now));
      }
    }
    return append(type, actor, task, text, details);
  }

  /** The result of slow work that must not hold the store's lock; see {@link SlowWork}. */
  public <T> T outside(List<?> key, Supplier<T> work) {
    return outside.result(key, work);
  }

  /** Appends an event whose actor, if it has one, is not to be listed as an agent. */
  public EventRecord append(
      EventType type,
      @Nullable String actor,
      @Nullable TaskRecord task,
      @Nullable String text,
      EventDetails details) {
    EventRecord event =
        new EventRecord(
            lastSequence() + 1,
            now,
            type,
            actor,
            task == null ? null : task.id(),
            task == null ? null : task.status(),
            text,
            details);
    put(event);
    derived.count(event, 1);
    return event;
  }
}
