package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Queries;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.operations.Obstacles;
import java.util.List;

/** Tasks, one a row. */
public final class TaskTable {
  private TaskTable() {}

  /** Prints tasks that are all ready, and so need no column for their state. */
  public static void printReady(List<Task> tasks, Output out) {
    Table table = table(tasks, "ID", "PRI", "SHARES", "TITLE");
    for (Task task : tasks) {
      TaskSpec spec = task.spec();
      Text title = Text.of(task.title());
      if (task.assignee() != null) {
        title = title.add(Style.DIM, " (for " + task.assignee() + ")");
      }
      String obstacle = Obstacles.OWN.describe(task);
      if (obstacle != null) {
        title = title.add(Style.YELLOW, " (" + obstacle + ")");
      }
      table.row(TaskText.id(task.id()), spec.priority(), spec.rewardShares(), title);
    }
    table.print(out);
  }

  public static void printWithState(List<Task> tasks, Queries queries, Output out) {
    // The summary reads all unfinished work, so it is asked only if it could have something to add.
    boolean mayBeHeldUp =
        tasks.stream()
            .anyMatch(
                task ->
                    task.status() == Status.OPEN
                        && !(task.isReady() && task.spec().paths().isEmpty()));
    Obstacles obstacles = mayBeHeldUp ? Obstacles.of(queries.summary()) : Obstacles.OWN;
    Table table = table(tasks, "ID", "PRI", "SHARES", "STATUS", "AGENT", "TITLE", "NOTE");
    for (Task task : tasks) {
      table.row(
          TaskText.id(task.id()),
          task.spec().priority(),
          task.spec().rewardShares(),
          TaskText.status(task.status()),
          TaskText.agent(task),
          task.title(),
          TaskText.note(task, obstacles));
    }
    table.print(out);
  }

  /** The third column has the shares, and is left out if none of these tasks sets any. */
  private static Table table(List<Task> tasks, String... headings) {
    Table table = new Table(headings).keepWhole(0).alignRight(1, 2);
    return tasks.stream().anyMatch(task -> task.spec().setsShares()) ? table : table.hide(2);
  }
}
