package dev.agentlaunchpad.board.impl.internal.tasksfile;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.claiming.ReadyQueue;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.MetaRecord;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.rules.Action;
import dev.agentlaunchpad.board.impl.internal.rules.AttemptTerms;
import dev.agentlaunchpad.board.impl.internal.rules.Gates;
import dev.agentlaunchpad.board.impl.internal.rules.Leases;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings the board's definitions into line with a tasks file. State is left as it is. */
public final class TasksFileIntake {
  private final Ledger ledger;
  private final List<String> warnings = new ArrayList<>();
  private int added;
  private int changed;
  private int hidden;

  private TasksFileIntake(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Takes the file in under this name, unless that was done already, and returns its warnings. */
  public static List<String> run(Ledger ledger, TasksFile file, String name) {
    MetaRecord.Feed before = ledger.meta().feed();
    if (file.fingerprint().equals(before.fingerprint())) {
      return before.warnings();
    }
    TasksFileIntake intake = new TasksFileIntake(ledger);
    intake.hideAllBut(file.tasks());
    file.tasks().forEach(intake::define);
    intake.warnings.addAll(file.warnings(id -> ledger.find(id) != null));
    ledger.put(
        ledger
            .meta()
            .withFeed(new MetaRecord.Feed(name, file.fingerprint(), List.copyOf(intake.warnings))));
    String counts =
        intake.added + " added, " + intake.changed + " changed, " + intake.hidden + " hidden";
    if (before.isOtherThan(name)) {
      ledger.log(
          EventType.TASKS_FILE_READ,
          null,
          null,
          counts + "; from " + name + " in place of " + before.name());
    } else if (intake.added + intake.changed + intake.hidden > 0) {
      ledger.log(EventType.TASKS_FILE_READ, null, null, counts);
    }
    ledger.finish();
    return intake.warnings;
  }

  public static TaskRecord fresh(Ledger ledger, TaskSpec spec) {
    return TaskRecord.fresh(
        spec, new Origin(Origin.Source.FILE, null, ledger.now(), ledger.lastSequence(), null));
  }

  private void hideAllBut(List<TaskSpec> specs) {
    Set<@Nullable String> listed = new HashSet<>();
    specs.forEach(spec -> listed.add(spec.id()));
    for (TaskRecord task : ledger.storedTasks()) {
      if (task.isFromFile() && !listed.contains(task.id())) {
        ledger.save(
            ledger.current(task).withOrigin(task.origin().withSource(Origin.Source.LEFT_FILE)));
        hidden++;
      }
    }
  }

  private void define(TaskSpec spec) {
    TaskRecord stored = ledger.stored(requireNonNull(spec.id()));
    if (stored == null) {
      ledger.save(fresh(ledger, spec));
      added++;
    } else if (!stored.isFromFile()
        && !stored.isHidden()
        && !stored.spec().title().equals(spec.title())) {
      warnings.add(
          "Task \""
              + spec.id()
              + "\" is ignored, because a task with another title was added to the board under that id. Give it another id.");
    } else if (!stored.isFromFile() || !stored.definition().equals(spec)) {
      redefine(ledger.current(stored), spec);
      changed++;
    }
  }

  private void redefine(TaskRecord task, TaskSpec spec) {
    Origin origin = task.origin().withSource(Origin.Source.FILE);
    TaskRecord redefined = AttemptTerms.redefine(task, spec, ledger.now());
    if (TaskRecord.isAttemptUnderWay(task.status())) {
      // The board's gates may have changed while the task was hidden.
      redefined = Gates.agree(redefined, ledger.meta().gates());
    }
    boolean sameRepository =
        Objects.equals(task.spec().repository(), redefined.spec().repository());
    TaskRecord defined = redefined.withOrigin(sameRepository ? origin : origin.withAnchor(null));
    State.Claimed lease = defined.lease();
    if (task.isHidden()
        && lease != null
        && lease.isLive(ledger.now())
        && (ledger.heldBy(lease.agentId()) != null
            || new ReadyQueue(ledger).pathRival(defined) != null)) {
      ledger.record(
          Leases.end(defined, Action.RELEASE, ledger.now()),
          EventType.RELEASED,
          null,
          "While it was out of the tasks file, its holder or its paths were taken up by another lease.");
    } else {
      ledger.save(defined);
    }
  }
}
