package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Obstacles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Progress, who works on what, and what needs a person. */
public final class Overview {
  private static final int BAR_WIDTH = 24;
  private static final int PARENTS = 10;

  private Overview() {}

  public static void print(Summary summary, Output out) {
    if (summary.total() == 0) {
      out.line("The board is empty. Add a task with `taskboard add TITLE`.");
      return;
    }
    int done = summary.count(Status.SUBMITTED);
    int planned = summary.total() - summary.count(Status.CANCELLED);
    String shares = ", " + summary.earnedShares() + " of " + summary.totalShares() + " shares";
    out.line(
        bar(done, planned)
            .add(Style.BOLD, "  " + done + " of " + Words.count(planned, "task") + " done")
            .add(summary.setsShares() ? shares : ""));
    out.line(counts(summary));
    printParents(summary.unfinished(), out);
    printHeld("In progress", summary.inProgress(), out);
    printHeld("At a gate", BoardReads.atGates(summary), out);
    printNeedsAttention(summary.needsAttention(), Obstacles.of(summary), out);
    printStranded(summary.stranded(), out);
  }

  /** A bar that is full only when the part is the whole. */
  public static Text bar(long part, long whole) {
    int filled = whole == 0 ? 0 : (int) (BAR_WIDTH * (double) part / whole);
    return Text.of(Style.GREEN, "█".repeat(filled)).add(Style.DIM, "░".repeat(BAR_WIDTH - filled));
  }

  private static Text counts(Summary summary) {
    Text line = Text.of(summary.ready() + " ready");
    int stranded = summary.stranded().size();
    int waiting = summary.count(Status.OPEN) - summary.ready() - stranded;
    if (waiting > 0) {
      line = line.add(", " + waiting + " waiting");
    }
    if (stranded > 0) {
      line = line.add(", " + stranded + " stranded");
    }
    for (Status status : Status.values()) {
      if (status != Status.OPEN && summary.count(status) > 0) {
        line = line.add(", " + summary.count(status) + " ").add(TaskText.status(status));
      }
    }
    return line;
  }

  /** The topmost parents; those beneath them are for {@code show} and {@code graph}. */
  private static void printParents(List<Task> unfinished, Output out) {
    List<Task> parents =
        unfinished.stream()
            .filter(task -> task.children().total() > 0 && task.spec().parent() == null)
            .toList();
    if (parents.isEmpty()) {
      return;
    }
    out.heading("Parents");
    Table table = new Table().indented().keepWhole(0).keepWhole(2);
    parents.stream()
        .limit(PARENTS)
        .forEach(task -> table.row(TaskText.id(task.id()), task.title(), TaskText.progress(task)));
    table.print(out);
    if (parents.size() > PARENTS) {
      out.line(
          Text.of(
              Style.DIM, "  and " + (parents.size() - PARENTS) + " more; see `taskboard graph`"));
    }
  }

  private static void printHeld(String heading, List<Task> tasks, Output out) {
    if (tasks.isEmpty()) {
      return;
    }
    out.heading(heading);
    Table table = new Table().indented().keepWhole(1);
    for (Task task : tasks) {
      // Work has no lease while the merge queue checks it.
      Text agent =
          task.lease() == null
              ? Text.of(Style.DIM, "queued")
              : Text.of(Style.CYAN, TaskText.agent(task));
      table.row(agent, TaskText.id(task.id()), task.title(), TaskText.note(task));
    }
    table.print(out);
  }

  private static void printNeedsAttention(List<Task> tasks, Obstacles obstacles, Output out) {
    if (tasks.isEmpty()) {
      return;
    }
    out.heading("Needs a person");
    Table table = new Table().indented().keepWhole(0);
    Set<String> remedies = new LinkedHashSet<>();
    for (Task task : tasks) {
      String note =
          task.status() == Status.IN_REVIEW && task.reason() == null
              ? TaskText.joined(
                  TaskText.stage(task), "from " + requireNonNull(task.submission()).agentId())
              : TaskText.note(task, obstacles);
      table.row(TaskText.id(task.id()), TaskText.status(task.status()), task.title(), note);
      remedies.add(remedy(task));
    }
    table.print(out);
    out.line(Text.of(Style.DIM, "  Next: taskboard " + String.join(" | ", remedies)));
  }

  private static String remedy(Task task) {
    if (task.gate() != null && task.reason() != null) {
      return "show ID | reject ID | cancel ID";
    }
    return switch (task.status()) {
      case IN_REVIEW ->
          task.gate() == Gate.REVIEW ? "approve ID | reject ID" : "run --jobs 0 --check COMMAND";
      case BLOCKED -> "unblock ID";
      case OPEN, CLAIMED -> "show ID | edit ID | cancel ID";
      default -> "recover ID --outcome retry";
    };
  }

  private static void printStranded(List<Summary.Stranded> stranded, Output out) {
    if (stranded.isEmpty()) {
      return;
    }
    Map<String, List<String>> byObstacle = new LinkedHashMap<>();
    for (Summary.Stranded task : stranded) {
      String obstacle = "behind " + task.behind() + " (" + task.cause() + ")";
      byObstacle.computeIfAbsent(obstacle, unused -> new ArrayList<>()).add(task.taskId());
    }
    out.heading("Stranded");
    byObstacle.forEach((obstacle, ids) -> out.line("  " + obstacle + ": " + Words.some(ids)));
  }
}
