package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.State;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.impl.internal.model.Work;
import java.time.Instant;

/** Adds the tasks of an import, with their state and their comments. */
public final class Importing {
  /** Stands as the submitter of work that was finished elsewhere. */
  private static final String SUBMITTER = "import";

  private Importing() {}

  public static ImportReport run(Ledger ledger, ImportFile file) {
    ImportPlan plan = file.fitTo(ledger::stored);
    for (ImportedTask imported : plan.tasks()) {
      Instant now = ledger.now();
      Origin origin = new Origin(Origin.Source.ADDED, null, now, ledger.lastSequence(), null);
      TaskRecord task =
          ledger.save(
              TaskRecord.fresh(imported.spec(), origin).withState(state(imported, now), now));
      ledger.log(EventType.IMPORTED, null, task, null);
      for (ImportedTask.Comment comment : imported.comments()) {
        ledger.append(
            EventType.COMMENTED, comment.author(), task, comment.text(), EventDetails.NONE);
      }
    }
    return plan;
  }

  private static State state(ImportedTask task, Instant now) {
    return switch (task.status()) {
      case SUBMITTED ->
          new State.Submitted(Work.without(SUBMITTER, now, task.note()), /* byBoard= */ false);
      case BLOCKED -> new State.Blocked(task.note());
      case CANCELLED -> new State.Cancelled(task.note());
      default -> State.OPEN;
    };
  }
}
