package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.ImportOption;
import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.json.JsonFiles;
import dev.agentlaunchpad.board.impl.internal.json.TextInput;
import dev.agentlaunchpad.board.impl.internal.ledger.Ledger;
import dev.agentlaunchpad.board.impl.internal.model.EventDetails;
import dev.agentlaunchpad.board.impl.internal.model.Origin;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.internal.Checks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;

/** A plan to import, read in whichever format its content shows. */
public final class ImportFile {
  private final ImportDraft draft;

  private ImportFile(ImportDraft draft) {
    this.draft = draft;
  }

  /** Reads a file or a folder, or refuses it naming the file, the place and the cause. */
  public static ImportFile read(
      Path path, Set<ImportOption> options, Path projectFolder, Instant now) {
    return Checks.at(
        "Cannot import "
            + (options.contains(ImportOption.STANDARD_INPUT) ? PlanSource.INPUT.shown() : path),
        () -> {
          try {
            return new ImportFile(new FormatDetector(path, options, projectFolder, now).read());
          } catch (IOException e) {
            throw Checks.invalid(IoFailures.cause(e) + ".");
          }
        });
  }

  /** Works out what to add to a board. Changes nothing. */
  public ImportPlan fitTo(Ledger ledger) {
    return new ImportFitting(draft, ledger).plan();
  }

  /** Adds the tasks, with their state and their comments. */
  public ImportReport addTo(Ledger ledger) {
    ImportPlan plan = fitTo(ledger);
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

  static String textOf(Path file) {
    try (InputStream in = JsonFiles.open(file)) {
      return TextInput.read(in);
    } catch (IOException e) {
      throw Checks.invalid(IoFailures.cause(e) + ".");
    }
  }
}
