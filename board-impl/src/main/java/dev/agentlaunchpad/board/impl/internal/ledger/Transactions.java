package dev.agentlaunchpad.board.impl.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * Runs a call on a {@link Ledger}: after taking in a changed tasks file, with the clock read under
 * the store's lock, and for a write never on a read-only board.
 */
@Singleton
public final class Transactions {
  private final BoardStore store;
  private final BoardSettings settings;
  private final Lifetime lifetime;
  private final GroupCommit commits;
  private final Definitions definitions;
  private final Consumer<Ledger> precondition;

  @Inject
  Transactions(
      BoardStore store,
      BoardSettings settings,
      Lifetime lifetime,
      GroupCommit commits,
      Definitions definitions) {
    this.store = store;
    this.settings = settings;
    this.lifetime = lifetime;
    this.commits = commits;
    this.definitions = definitions;
    this.precondition = ledger -> {};
  }

  private Transactions(Transactions base, Consumer<Ledger> precondition) {
    this.store = base.store;
    this.settings = base.settings;
    this.lifetime = base.lifetime;
    this.commits = base.commits;
    this.definitions = base.definitions;
    this.precondition = base.precondition.andThen(precondition);
  }

  /** These transactions, where each write begins with this check. */
  public Transactions requiring(Consumer<Ledger> check) {
    return new Transactions(this, check);
  }

  /** Reads the store and its definitions, so that what is wrong with them shows at once. */
  public void start() {
    store.read(reader -> true);
    definitions.start();
  }

  public <T> T read(Function<Ledger, T> work) {
    prepare(/* forWriting= */ false, commits.callTime());
    return commits.read(
        reader -> work.apply(fed(new Ledger(definitions.view(reader), settings.now(reader)))));
  }

  /** Reads what is stored, with no regard for the tasks file. */
  public <T> T readStored(Function<Ledger, T> work) {
    lifetime.checkOpen();
    return commits.read(reader -> work.apply(new Ledger(reader, settings.now(reader))));
  }

  /** The work may be run several times: in a group that is undone, or to {@link Ledger#outside}. */
  public <T> T write(Function<Ledger, T> work) {
    checkWritable();
    long madeAt = commits.callTime();
    prepare(/* forWriting= */ true, madeAt);
    SlowWork outside = new SlowWork();
    while (true) {
      try {
        return commits.write(
            madeAt, writer -> run(work, fed(new Ledger(writer, settings.now(writer), outside))));
      } catch (SlowWork.Needed needed) {
        commits.leaveGroup();
        outside.perform(needed);
      }
    }
  }

  /** Runs a write to its end, and then undoes it. */
  public <T> T rehearse(Function<Ledger, T> work) {
    leaveGroup();
    AtomicReference<T> result = new AtomicReference<>();
    try {
      return write(
          ledger -> {
            result.set(work.apply(ledger));
            throw new Undo();
          });
    } catch (Undo e) {
      return requireNonNull(result.get());
    }
  }

  private static final class Undo extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A write on one task, which has to exist. */
  public <T> T change(String taskId, BiFunction<Ledger, TaskRecord, T> work) {
    Checks.id("task_id", taskId);
    return write(ledger -> work.apply(ledger, ledger.require(taskId)));
  }

  /** Runs the work exactly once, in a transaction of its own: for work that consumes a stream. */
  public <T> T writeAlone(Function<Ledger, T> work) {
    checkWritable();
    commits.leaveGroup();
    long madeAt = commits.callTime();
    prepare(/* forWriting= */ true, madeAt);
    return store.write(
        madeAt, writer -> run(work, new Ledger(writer, settings.now(writer), SlowWork.NONE)));
  }

  public <T> List<CompletableFuture<T>> together(List<? extends Supplier<T>> calls) {
    return commits.together(
        calls,
        settings.readOnly() ? null : () -> prepare(/* forWriting= */ true, commits.callTime()));
  }

  /** Takes a call out of its group commit, as effects beyond the store cannot be run twice. */
  public void leaveGroup() {
    commits.leaveGroup();
  }

  public void checkWritable() {
    if (settings.readOnly()) {
      throw new BoardException(
          ErrorCode.READ_ONLY,
          "The board is open read-only, so nothing can be changed through it.");
    }
  }

  /** Throws unless the writer's lock can be had. */
  public void checkLock() {
    leaveGroup();
    store.checkLock();
  }

  private void prepare(boolean forWriting, long madeAt) {
    lifetime.checkOpen();
    if (!commits.inGroup()) {
      definitions.refresh(forWriting, madeAt);
    }
  }

  private Ledger fed(Ledger ledger) {
    definitions.observe(ledger);
    return ledger;
  }

  private <T> T run(Function<Ledger, T> work, Ledger ledger) {
    precondition.accept(ledger);
    T result = work.apply(ledger);
    ledger.finish();
    return result;
  }
}
