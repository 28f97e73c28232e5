package dev.agentlaunchpad.board.impl.internal.engine;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.model.EventRecord;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Editing;
import dev.agentlaunchpad.board.impl.internal.tasksfile.TasksFile;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;

/** The calls on the board as a whole. */
final class BoardAdmin implements Admin {
  private final Transactions transactions;
  private final Settings settings;

  @Inject
  BoardAdmin(Transactions transactions, Settings settings) {
    this.transactions = transactions;
    this.settings = settings;
  }

  @Override
  public void snapshot(OutputStream out) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void restore(InputStream snapshot) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String digest() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> diff(InputStream snapshot) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void populate(String fixture) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> fixtures() {
    throw new UnsupportedOperationException();
  }

  @Override
  public ImportReport importFile(Path file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ImportReport previewImport(Path file) {
    throw new UnsupportedOperationException();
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
                  defined.add(task.spec());
                }
              });
          ledger.clear();
          ledger.put(ledger.meta().withTasksFile(null, List.of()));
          ledger.log(EventType.RESET, null, null, null);
          defined.forEach(spec -> ledger.save(Intake.fresh(ledger, spec)));
          return file == null ? List.of() : Intake.run(ledger, file);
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
    return transactions.write(
        ledger -> {
          List<TaskRecord> reaped = new ArrayList<>();
          ledger.lapsed().forEach(task -> reaped.add(ledger.save(ledger.current(task))));
          return ledger.views(reaped);
        });
  }

  @Override
  public void deleteTask(String taskId) {
    transactions.change(
        taskId,
        (ledger, task) -> {
          Editing.checkNotLeased(task);
          List<String> dependents = new ArrayList<>();
          ledger
              .storedTasks(Keys.dependentsOf(taskId))
              .forEach(dependent -> dependents.add(dependent.id()));
          Editing.checkNoDependents(task, dependents);
          Editing.checkOwnedByBoard(task, "remove");
          ledger.remove(ledger.settle(task).key());
          return ledger.log(EventType.DELETED, null, task, task.spec().title());
        });
  }

  @Override
  public void checkHealth() {
    transactions.read(Ledger::lastSequence);
    if (!settings.readOnly()) {
      transactions.write(Ledger::lastSequence);
    }
  }
}
