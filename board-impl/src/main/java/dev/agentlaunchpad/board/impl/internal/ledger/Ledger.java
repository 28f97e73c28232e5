package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Attempts;
import dev.agentlaunchpad.board.impl.internal.rules.Readiness;
import dev.agentlaunchpad.board.impl.internal.rules.Refusals;
import dev.agentlaunchpad.board.spi.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The board's tasks within one call, at one instant.
 *
 * <p>Tasks come out with expiry applied, unless a method says "stored". {@link #save} keeps three
 * things true so that no caller has to: an expiry is logged once, before whatever follows it; a
 * task knows whether it waits for a dependency; and its dependents learn when it frees them.
 */
public final class Ledger extends Records {
  private final Instant now;
  private final SlowWork outside;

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

  /** The stored tasks under an index prefix of {@link Keys}. None is hidden. */
  public Scan<TaskRecord> storedTasks(String indexPrefix) {
    return scanIndex(indexPrefix, TaskRecord.class);
  }

  /** The tasks under a live lease, the first to run out first. */
  public Scan<TaskRecord> leased() {
    return storedTasks(Keys.LEASES).from(Keys.leasesFrom(now.plusMillis(1)));
  }

  /** The stored tasks whose lease has run out without that being recorded. */
  public Scan<TaskRecord> lapsed() {
    return storedTasks(Keys.LEASES).before(Keys.leasesFrom(now.plusMillis(1)));
  }

  public @Nullable TaskRecord heldBy(String agentId) {
    for (TaskRecord task : storedTasks(Keys.heldBy(agentId))) {
      if (requireNonNull(task.lease()).isLive(now)) {
        return task;
      }
    }
    return null;
  }

  public List<String> blockedBy(TaskRecord task) {
    if (task.waitsFor() == null) {
      return List.of();
    }
    return task.spec().dependsOn().stream().filter(id -> !isSubmitted(id)).toList();
  }

  public Task view(TaskRecord task) {
    return new Views.TaskView(task, blockedBy(task), now);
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

  /** Saves a task and logs why. */
  public Outcome record(
      TaskRecord task, EventType type, @Nullable String actor, @Nullable String text) {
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
  public TaskRecord save(TaskRecord task) {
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
  public List<TaskRecord> recordExpiries(Iterable<TaskRecord> lapsed) {
    List<TaskRecord> recorded = new ArrayList<>();
    for (TaskRecord task : lapsed) {
      recorded.add(save(current(task)));
    }
    return recorded;
  }

  /** Records the task's expiry, if there is one to record. */
  public TaskRecord settle(TaskRecord task) {
    return requireNonNull(stored(task.id())).status() == task.status() ? task : save(task);
  }

  /** Appends an event and notes that its actor is there. */
  public EventRecord log(
      EventType type, @Nullable String actor, @Nullable TaskRecord task, @Nullable String text) {
    if (actor != null) {
      AgentRecord agent = agent(actor);
      if (agent == null || !agent.lastActedAt().equals(now)) {
        put(new AgentRecord(actor, agent == null ? List.of() : agent.capabilities(), now));
      }
    }
    return append(type, actor, task, text);
  }

  /** The result of slow work that must not hold the store's lock; see {@link SlowWork}. */
  public <T> T outside(List<?> key, Supplier<T> work) {
    return outside.result(key, work);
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
}
