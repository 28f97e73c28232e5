package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;

/** The end of a command that prints one page of a longer list. */
public final class Paging {
  private Paging() {}

  /** Says how to get the next page, if there is one. */
  public static void printHint(Page<?> page, Output out) {
    String cursor = page.nextCursor();
    if (cursor != null) {
      out.line(Text.of(Style.DIM, "There is more: add --cursor " + Wire.shellWord(cursor)));
    }
  }
}
