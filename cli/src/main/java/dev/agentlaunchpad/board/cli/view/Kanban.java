package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The four columns, side by side. */
public final class Kanban {
  private static final String DIVIDER = " │ ";
  private static final int PIPED_WIDTH = 120;
  private static final int NARROWEST = 10;
  private static final int WIDEST = 48;

  private Kanban() {}

  /** The tasks of each column: what can be acted on first, and of the done ones the latest. */
  public static Map<Column, List<Task>> columns(List<Task> tasks) {
    Map<Column, List<Task>> columns = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      Comparator<Task> order =
          column == Column.DONE
              ? Comparator.comparing(Task::updatedAt).reversed()
              : Comparator.comparingInt(Kanban::urgency)
                  .thenComparingInt(task -> task.spec().priority());
      columns.put(
          column,
          tasks.stream().filter(task -> task.status().column() == column).sorted(order).toList());
    }
    return columns;
  }

  /** Draws at most this many cards in each column. */
  public static void print(Map<Column, List<Task>> columns, int cards, Output out) {
    int available = out.isTerminal() ? out.width() : PIPED_WIDTH;
    int share = (available - DIVIDER.length() * (columns.size() - 1)) / columns.size();
    int width = Math.max(NARROWEST, Math.min(WIDEST, share));
    List<List<Text>> drawn = new ArrayList<>();
    columns.forEach((column, tasks) -> drawn.add(draw(column, tasks, cards, width)));
    int height = drawn.stream().mapToInt(List::size).max().orElse(0);
    for (int row = 0; row < height; row++) {
      Text line = Text.EMPTY;
      for (int i = 0; i < drawn.size(); i++) {
        if (i > 0) {
          line = line.add(Style.DIM, row == 1 ? "─┼─" : DIVIDER);
        }
        line =
            line.add((row < drawn.get(i).size() ? drawn.get(i).get(row) : Text.EMPTY).fit(width));
      }
      out.line(line);
    }
  }

  private static int urgency(Task task) {
    if (task.status() != Status.OPEN) {
      return 0;
    }
    return task.isReady() ? 1 : 2;
  }

  private static List<Text> draw(Column column, List<Task> tasks, int cards, int width) {
    List<Text> lines = new ArrayList<>();
    lines.add(Text.of(Style.BOLD, column.name().replace('_', ' ')).add(" " + tasks.size()));
    lines.add(Text.of(Style.DIM, "─".repeat(width)));
    for (Task task : tasks.subList(0, Math.min(cards, tasks.size()))) {
      lines.add(TaskText.id(task.id()).add(Style.DIM, " P" + task.spec().priority()));
      lines.add(Text.of(task.title()));
      lines.add(Text.of(task.isReady() ? Style.GREEN : footerStyle(task), footer(task)));
      lines.add(Text.EMPTY);
    }
    if (tasks.size() > cards) {
      lines.add(Text.of(Style.DIM, "and " + (tasks.size() - cards) + " more"));
    } else if (!tasks.isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  private static Style footerStyle(Task task) {
    return task.status() == Status.OPEN ? Style.DIM : TaskText.style(task.status());
  }

  private static String footer(Task task) {
    String lead =
        switch (task.status()) {
          case OPEN, CLAIMED, IN_REVIEW, SUBMITTED -> TaskText.agent(task);
          case BLOCKED, FAILED, EXPIRED, CANCELLED -> Wire.word(task.status());
        };
    String note = TaskText.note(task);
    return lead.isEmpty() || note.isEmpty() ? lead + note : lead + ", " + note;
  }
}
