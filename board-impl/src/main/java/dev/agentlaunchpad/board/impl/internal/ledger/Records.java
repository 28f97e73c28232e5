package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.impl.internal.model.AgentRecord;
import dev.agentlaunchpad.board.impl.internal.model.Counter;
import dev.agentlaunchpad.board.impl.internal.model.CounterRecord;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.SideRecord;
import dev.agentlaunchpad.board.impl.internal.model.Stored;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store's documents within one call, in their typed form. {@link Ledger} adds tasks and time. */
public abstract sealed class Records permits Ledger {
  private static final int MOST_REMEMBERED = 256;
  private static final int MOST_SUBMITTED = 1 << 16;

  private final Store.Reader reader;
  private final Store.@Nullable Writer writer;

  /** Spares a store that is not in memory the second fetch of a record within a call. */
  private final Map<String, Optional<Stored>> remembered = new HashMap<>();

  /** Whether each task frees its dependents, of which a view of the plan may ask millions. */
  private final Map<String, Boolean> submitted = new HashMap<>();

  private long lastSequence = -1;

  Records(Store.Reader reader, Store.@Nullable Writer writer) {
    this.reader = reader;
    this.writer = writer;
  }

  public @Nullable AgentRecord agent(String id) {
    return (AgentRecord) get(Keys.agent(id));
  }

  public MetaRecord meta() {
    return requireNonNullElse((MetaRecord) get(MetaRecord.KEY), MetaRecord.NONE);
  }

  /** The value of a counter that is kept for the whole board. */
  public CounterRecord total(Counter counter) {
    CounterRecord zero = new CounterRecord(counter, "", 0, 0);
    return requireNonNullElse((CounterRecord) get(zero.key()), zero);
  }

  /** Every record of a kind, by key. */
  public Scan<? extends Stored> all(Kind kind) {
    return kind == Kind.EVENT ? events() : scan(kind.prefix(), Stored.class);
  }

  public Scan<EventRecord> events() {
    return scan(Kind.EVENT.prefix(), EventRecord.class).before(Keys.PAST_EVENTS);
  }

  /** The events under a prefix of an {@link Index}. */
  public Scan<EventRecord> events(String indexPrefix) {
    return scanIndex(indexPrefix, EventRecord.class);
  }

  <T extends Stored> Scan<T> scanIndex(String prefix, Class<T> type) {
    return Scan.index(reader, type, prefix);
  }

  public long lastSequence() {
    if (lastSequence < 0) {
      EventRecord last = events().backwards().first();
      lastSequence = last == null ? 0 : last.sequence();
    }
    return lastSequence;
  }

  public <T extends Stored> Scan<T> scan(String keyPrefix, Class<T> type) {
    return Scan.keys(reader, type, keyPrefix);
  }

  public @Nullable Stored get(String key) {
    Optional<Stored> known = remembered.get(key);
    if (known != null) {
      return known.orElse(null);
    }
    Document document = reader.get(key);
    Stored record = document == null ? null : Stored.of(document);
    remember(key, record);
    return record;
  }

  boolean isSubmitted(String taskId) {
    Boolean known = submitted.get(taskId);
    if (known == null) {
      known = get(Keys.task(taskId)) instanceof TaskRecord task && task.freesDependents();
      if (submitted.size() >= MOST_SUBMITTED) {
        submitted.clear();
      }
      submitted.put(taskId, known);
    }
    return known;
  }

  /** Stores a record as it is, with none of the derived of {@link Ledger#save}. */
  public void put(Stored record) {
    requireNonNull(writer).put(record);
    if (record instanceof TaskRecord task) {
      submitted.remove(task.id());
    }
    if (record instanceof EventRecord event) {
      lastSequence = lastSequence < 0 ? -1 : Math.max(lastSequence, event.sequence());
    } else {
      remember(record.key(), record);
    }
  }

  public void remove(String key) {
    requireNonNull(writer).remove(key);
    submitted.clear();
    remember(key, null);
  }

  /**
   * Removes every task, agent and event and starts a new epoch. Side tables stay, and the tasks
   * file still counts as taken in.
   */
  public void clear() {
    MetaRecord meta = meta();
    List<SideRecord> kept = new ArrayList<>();
    scan(Kind.SIDE.prefix(), SideRecord.class).forEach(kept::add);
    requireNonNull(writer).clear();
    remembered.clear();
    submitted.clear();
    lastSequence = 0;
    kept.forEach(this::put);
    put(meta.inNextEpoch());
  }

  private void remember(String key, @Nullable Stored record) {
    if (remembered.size() >= MOST_REMEMBERED) {
      remembered.clear();
    }
    remembered.put(key, Optional.ofNullable(record));
  }
}
