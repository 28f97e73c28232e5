package dev.agentlaunchpad.board.cli.view;

import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Named values, one a line. A value that is null or empty is left out. */
public final class Facts {
  private final Table table = new Table().indented().keepWhole(0).keepWhole(1);

  public Facts add(String name, @Nullable Object value) {
    Object shown =
        value instanceof List<?> list
            ? list.stream().map(String::valueOf).collect(Collectors.joining(", "))
            : value;
    if (shown != null && !shown.equals("")) {
      table.row(Text.of(Style.DIM, name), shown);
    }
    return this;
  }

  public void print(Output out) {
    table.print(out);
  }
}
