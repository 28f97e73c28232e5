package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.ImportReport;
import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.Status;
import java.util.List;

/** The tasks that an import adds to one board, which is also its report. */
public record ImportPlan(
    @Override String format,
    List<ImportedTask> tasks,
    @Override List<String> alreadyPresent,
    @Override List<String> leftOut,
    @Override PlanShape shape,
    @Override List<String> hints)
    implements ImportReport {
  @Override
  public List<String> added() {
    return tasks.stream().map(ImportedTask::id).toList();
  }

  @Override
  public int finished() {
    return (int) tasks.stream().filter(task -> task.status() == Status.SUBMITTED).count();
  }
}
