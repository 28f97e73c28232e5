package dev.agentlaunchpad.board.impl.internal.facade;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.claiming.Briefing;
import dev.agentlaunchpad.board.impl.internal.claiming.ReadyQueue;
import dev.agentlaunchpad.board.impl.internal.claiming.WorkRequest;
import dev.agentlaunchpad.board.impl.internal.importing.Export;
import dev.agentlaunchpad.board.impl.internal.importing.ImportFile;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.ledger.Transactions;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.snapshot.Differences;
import dev.agentlaunchpad.board.impl.internal.snapshot.Fixtures;
import dev.agentlaunchpad.board.impl.internal.snapshot.LogicalState;
import dev.agentlaunchpad.board.impl.internal.snapshot.PackedText;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshot;
import dev.agentlaunchpad.board.impl.internal.snapshot.Snapshots;
import dev.agentlaunchpad.board.impl.internal.store.JsonFileStore;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFileIntake;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import javax.inject.Inject;

/** The calls on the board as a whole. */
final class BoardAdmin implements Admin {
  /** About as much as is read in a second. */
  private static final long SLOW_JSON_BYTES = 8 << 20;

  private final Store store;
  private final Transactions transactions;
  private final BoardSettings settings;

  @Inject
  BoardAdmin(Store store, Transactions transactions, BoardSettings settings) {
    this.store = store;
    this.transactions = transactions;
    this.settings = settings;
  }

  @Override
  public void snapshot(OutputStream out) {
    transactions.leaveGroup();
    write(transactions.read(ledger -> Snapshots.capture(ledger, () -> {})), out);
  }

  @Override
  public void snapshot(OutputStream out, DoubleConsumer progress) {
    transactions.leaveGroup();
    PackedText text =
        transactions.read(ledger -> Snapshots.capture(ledger, Snapshots.pace(ledger, progress)));
    progress.accept(1);
    write(text, out);
  }

  private static void write(PackedText text, OutputStream out) {
    try {
      text.copyTo(out);
    } catch (IOException e) {
      throw new BoardException(
          ErrorCode.STORAGE_ERROR,
          "The snapshot could not be written: " + IoFailures.cause(e) + ".",
          e);
    }
  }

  @Override
  public void restore(InputStream snapshot) {
    restore(snapshot, share -> {});
  }

  @Override
  public void restore(InputStream snapshot, DoubleConsumer progress) {
    replaceWith(now -> Snapshot.read(snapshot, now, progress));
    progress.accept(1);
  }

  @Override
  public String digest() {
    return transactions
        .read(ledger -> Snapshots.fill(LogicalState.forDigest(ledger.now()), ledger))
        .digest();
  }

  @Override
  public List<String> diff(InputStream snapshot) {
    transactions.leaveGroup();
    LogicalState target = Snapshot.read(snapshot, transactions.read(Ledger::now)).logicalState();
    return Differences.between(
        transactions.read(ledger -> Snapshots.fill(LogicalState.forDiff(ledger.now()), ledger)),
        target);
  }

  @Override
  public void populate(String fixture) {
    Checks.id("fixture", fixture);
    replaceWith(
        now -> new Fixtures(settings.fixturesFolder()).load(fixture, now, settings.warnings()));
  }

  @Override
  public List<String> fixtures() {
    return new Fixtures(settings.fixturesFolder()).names();
  }

  @Override
  public ImportReport importFile(Path file) {
    return importFile(file, Set.of());
  }

  @Override
  public ImportReport importFile(Path file, Set<ImportOption> options) {
    transactions.checkWritable();
    ImportFile tasks = readForImport(file, options);
    // A write creates a board that is missing, even if it is then refused.
    transactions.read(ledger -> ledger.lastSequence() == 0 ? tasks.fitTo(ledger) : tasks);
    return transactions.writeAlone(tasks::addTo);
  }

  @Override
  public ImportReport previewImport(Path file) {
    return previewImport(file, Set.of());
  }

  @Override
  public ImportReport previewImport(Path file, Set<ImportOption> options) {
    return transactions.read(readForImport(file, options)::fitTo);
  }

  private ImportFile readForImport(Path file, Set<ImportOption> options) {
    transactions.leaveGroup();
    return ImportFile.read(file, options, settings.projectFolder(), transactions.read(Ledger::now));
  }

  @Override
  public List<String> export(OutputStream out, boolean unfinishedOnly) {
    transactions.leaveGroup();
    return transactions.read(ledger -> new Export(ledger, unfinishedOnly)).writeTo(out);
  }

  @Override
  public void reset() {
    transactions.checkWritable();
    TasksFile file = settings.tasksFile() == null ? null : TasksFile.read(settings.tasksFile());
    transactions.writeAlone(
        ledger -> {
          // Opened without its tasks file, the board still knows what that last defined.
          List<TaskSpec> defined = new ArrayList<>();
          ledger.forEachTask(
              task -> {
                if (file == null && task.isFromFile()) {
                  defined.add(task.definition());
                }
              });
          ledger.clear();
          ledger.put(ledger.meta().withFeed(MetaRecord.Feed.NONE));
          ledger.log(EventType.RESET, null, null, null);
          defined.forEach(spec -> ledger.save(TasksFileIntake.fresh(ledger, spec)));
          return file == null ? List.of() : TasksFileIntake.run(ledger, file, settings.feedName());
        });
  }

  @Override
  public boolean hasWork() {
    return transactions.read(
        ledger -> {
          for (EventRecord event : ledger.events().backwards()) {
            if (event.type() != EventType.TASKS_FILE_READ && event.type() != EventType.RESET) {
              return true;
            }
          }
          for (TaskRecord task : ledger.storedTasks()) {
            if (task.status() != Status.OPEN || !(task.isFromFile() || task.isHidden())) {
              return true;
            }
          }
          return false;
        });
  }

  @Override
  public List<Task> reap() {
    return transactions.write(ledger -> ledger.views(ledger.recordExpiries(ledger.lapsed())));
  }

  @Override
  public void deleteTask(String taskId) {
    transactions.change(
        taskId,
        (ledger, task) -> {
          Editing.checkNotLeased(task);
          List<String> dependents = new ArrayList<>();
          ledger
              .storedTasks(Index.DEPENDENTS.under(taskId))
              .forEach(dependent -> dependents.add(dependent.id()));
          ledger.storedChildren(task).forEach(child -> dependents.add(child.id()));
          Editing.checkNoDependents(task, dependents);
          Editing.checkOwnedByBoard(task, "remove");
          ledger.delete(task);
          return ledger.log(EventType.DELETED, null, task, task.spec().title());
        });
  }

  @Override
  public void checkHealth() {
    // Everything that the next claim could read, and no more: the board may be huge.
    transactions.read(
        ledger -> {
          ledger.leased().forEach(ledger::view);
          TaskRecord best =
              new ReadyQueue(ledger).best(WorkRequest.anyone(ClaimOptions.none()), task -> false);
          return Arrays.asList(
              ledger.lastSequence(), best == null ? null : Briefing.of(ledger, best));
        });
    if (!settings.readOnly()) {
      transactions.checkLock();
    }
  }

  @Override
  public boolean hasOutgrownItsStore() {
    transactions.leaveGroup();
    return store instanceof JsonFileStore && store.sizeBytes().orElse(0) > SLOW_JSON_BYTES;
  }

  /** The snapshot is read and checked before the store is locked. */
  private void replaceWith(Function<Instant, Snapshot> reader) {
    transactions.checkWritable();
    transactions.leaveGroup();
    Snapshot snapshot = reader.apply(transactions.read(Ledger::now));
    transactions.writeAlone(ledger -> Snapshots.replace(ledger, snapshot));
  }
}
