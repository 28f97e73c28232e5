package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.List;

/** The options of a command that prints one page of a longer list. */
public final class Paging {
  private static final Parameter LIMIT =
      Parameter.option("--limit", "N", "The most entries to print, up to 1000. Default: 20.");
  private static final Parameter CURSOR =
      Parameter.option("--cursor", "CURSOR", "Go on from where an earlier page ended.");
  public static final List<Parameter> OPTIONS = List.of(LIMIT, CURSOR);

  private Paging() {}

  public static PageRequest request(Arguments arguments) {
    long limit = arguments.integer(LIMIT, 1, PageRequest.MAX_LIMIT, PageRequest.DEFAULT_LIMIT);
    return PageRequest.first((int) limit).at(arguments.optional(CURSOR));
  }

  /** Says how to get the next page, if there is one. */
  public static void printHint(Page<?> page, Output out) {
    String cursor = page.nextCursor();
    if (cursor != null) {
      out.line(Text.of(Style.DIM, "There is more: add --cursor " + Wire.shellWord(cursor)));
    }
  }
}
