package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import java.time.Instant;

/** Adds the tasks of an import, with their state and their comments. */
public final class Importer {

  private Importer() {}

  public static ImportReport run(Ledger ledger, ImportFile file) {
    ImportPlan plan = file.fitTo(ledger);
    for (ImportedTask imported : plan.tasks()) {
      Instant now = ledger.now();
      Origin origin = new Origin(Origin.Source.ADDED, null, now, ledger.lastSequence(), null);
      TaskRecord task =
          ledger.save(TaskRecord.fresh(imported.spec(), origin).withState(imported.state(), now));
      ledger.log(EventType.IMPORTED, null, task, null);
      for (ImportedTask.Comment comment : imported.comments()) {
        ledger.append(
            EventType.COMMENTED, comment.author(), task, comment.text(), EventDetails.NONE);
      }
    }
    return plan;
  }
}
