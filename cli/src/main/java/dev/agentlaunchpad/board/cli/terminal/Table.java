package dev.agentlaunchpad.board.cli.terminal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. On a terminal, the widest columns give way until the rows fit. */
public final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST = 12;

  /** A longer cell sticks out, so that one long title does not pad every other row. */
  private static final int WIDEST = 100;

  private final List<Text[]> rows = new ArrayList<>();
  private final BitSet rightAligned = new BitSet();
  private final BitSet whole = new BitSet();
  private final BitSet hidden = new BitSet();
  private String indent = "";

  /** Starts a table with these headings, or with none. */
  public Table(String... headings) {
    if (headings.length > 0) {
      Text[] cells = new Text[headings.length];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = Text.of(Style.DIM, headings[i]);
      }
      rows.add(cells);
    }
  }

  public Table alignRight(int... columns) {
    for (int column : columns) {
      rightAligned.set(column);
    }
    return this;
  }

  /** Never clips this column: for ids and whatever else people copy. */
  public Table keepWhole(int column) {
    whole.set(column);
    return this;
  }

  public Table hide(int column) {
    hidden.set(column);
    return this;
  }

  public Table indented() {
    indent = GAP;
    return this;
  }

  /** Adds a row. A cell is a {@link Text}, a value to print plainly, or null for nothing. */
  public Table row(@Nullable Object... values) {
    Text[] cells = new Text[values.length];
    for (int i = 0; i < cells.length; i++) {
      Object value = values[i];
      cells[i] = value instanceof Text text ? text : Text.of(Objects.toString(value, ""));
    }
    rows.add(cells);
    return this;
  }

  public void print(Output out) {
    if (rows.isEmpty()) {
      return;
    }
    int[] widths = widths(out.width() - indent.length());
    for (Text[] cells : rows) {
      Text line = Text.of(indent);
      for (int i = hidden.nextClearBit(0); i < cells.length; i = hidden.nextClearBit(i + 1)) {
        Text cell = out.isTerminal() && !whole.get(i) ? cells[i].clip(widths[i]) : cells[i];
        String padding = " ".repeat(Math.max(0, widths[i] - cell.width()));
        line =
            rightAligned.get(i)
                ? line.add(padding).add(cell).add(GAP)
                : line.add(cell).add(padding + GAP);
      }
      out.line(line);
    }
  }

  private int[] widths(int available) {
    int[] widths = new int[rows.get(0).length];
    for (Text[] cells : rows) {
      for (int i = 0; i < cells.length; i++) {
        widths[i] = hidden.get(i) ? 0 : Math.max(widths[i], Math.min(WIDEST, cells[i].width()));
      }
    }
    int total = GAP.length() * (widths.length - hidden.cardinality() - 1);
    for (int width : widths) {
      total += width;
    }
    while (total > available && narrowWidest(widths)) {
      total--;
    }
    return widths;
  }

  private boolean narrowWidest(int[] widths) {
    int widest = -1;
    for (int i = 0; i < widths.length; i++) {
      if (!whole.get(i) && widths[i] > (widest < 0 ? NARROWEST : widths[widest])) {
        widest = i;
      }
    }
    if (widest >= 0) {
      widths[widest]--;
    }
    return widest >= 0;
  }
}
