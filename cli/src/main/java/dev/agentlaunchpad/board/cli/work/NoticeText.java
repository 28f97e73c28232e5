package dev.agentlaunchpad.board.cli.work;

import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.runner.Notice;

/** What a worker or a run has to say, on one line. */
public final class NoticeText {
  private NoticeText() {}

  public static Text line(Notice notice) {
    Text who = notice.agentId() == null ? Text.EMPTY : Text.of(Style.CYAN, notice.agentId() + ": ");
    return who.add(message(notice));
  }

  public static Text message(Notice notice) {
    Style style =
        switch (notice.kind()) {
          case LANDED -> Style.GREEN;
          case REJECTED, FAILED -> Style.RED;
          case BLOCKED, LOST, PAUSED, RETIRED, WARNING -> Style.YELLOW;
          default -> Style.PLAIN;
        };
    return Text.of(style, notice.message());
  }
}
