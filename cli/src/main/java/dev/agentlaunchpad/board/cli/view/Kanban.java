package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.Obstacles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The four columns, side by side. */
public final class Kanban {
  private static final String DIVIDER = " │ ";
  private static final int PIPED_WIDTH = 120;
  private static final int NARROWEST = 10;
  private static final int WIDEST = 48;

  private final Summary summary;
  private final Obstacles obstacles;
  private final int cards;

  /** Draws at most this many cards in each column. */
  public Kanban(Summary summary, int cards) {
    this.summary = summary;
    this.obstacles = Obstacles.of(summary);
    this.cards = cards;
  }

  public static Stream<Task> tasksOf(Column column, Summary summary, Stream<Task> done) {
    return column == Column.DONE
        ? done
        : summary.unfinished().stream().filter(task -> task.status().column() == column);
  }

  /** With no finished tasks given, their column has only its count. */
  public void print(Stream<Task> done, Output out) {
    int columns = Column.values().length;
    int available = out.isTerminal() ? out.width() : PIPED_WIDTH;
    int share = (available - DIVIDER.length() * (columns - 1)) / columns;
    int width = Math.max(NARROWEST, Math.min(WIDEST, share));
    List<List<Text>> drawn =
        Stream.of(Column.values())
            .map(column -> draw(column, tasksOf(column, summary, done), width))
            .toList();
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

  private List<Text> draw(Column column, Stream<Task> tasks, int width) {
    int total =
        Stream.of(Status.values())
            .filter(status -> status.column() == column)
            .mapToInt(summary::count)
            .sum();
    List<Text> lines = new ArrayList<>();
    lines.add(Text.of(Style.BOLD, column.name().replace('_', ' ')).add(" " + total));
    lines.add(Text.of(Style.DIM, "─".repeat(width)));
    List<List<Text>> shown = tasks.limit(cards).map(this::card).toList();
    shown.forEach(lines::addAll);
    if (total > shown.size()) {
      lines.add(
          Text.of(
              Style.DIM,
              shown.isEmpty() ? "folded; see --all" : "and " + (total - shown.size()) + " more"));
    } else if (!shown.isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  private List<Text> card(Task task) {
    return List.of(
        TaskText.id(task.id()).add(Style.DIM, " P" + task.spec().priority()),
        Text.of(task.title()),
        Text.of(footerStyle(task), footer(task)),
        Text.EMPTY);
  }

  private Style footerStyle(Task task) {
    if (task.status() != Status.OPEN) {
      return TaskText.style(task.status());
    }
    return obstacles.describe(task) != null
        ? Style.YELLOW
        : task.isReady() ? Style.GREEN : Style.DIM;
  }

  private String footer(Task task) {
    String lead =
        switch (task.status()) {
          case OPEN, CLAIMED, IN_REVIEW, SUBMITTED -> TaskText.agent(task);
          case BLOCKED, FAILED, EXPIRED, CANCELLED -> Wire.word(task.status());
        };
    String note = TaskText.note(task, obstacles);
    return lead.isEmpty() || note.isEmpty() ? lead + note : lead + ", " + note;
  }
}
