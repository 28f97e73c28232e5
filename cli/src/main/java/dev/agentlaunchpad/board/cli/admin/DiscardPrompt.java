package dev.agentlaunchpad.board.cli.admin;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.view.Words;
import java.io.IOException;

/** The question that comes before the board is replaced. */
final class DiscardPrompt {
  static final Parameter YES = Parameter.flag("--yes", "Discard the board's work without asking.");

  private DiscardPrompt() {}

  /** Returns only if there is no work to lose, or its loss is agreed to. */
  static void confirm(Call call) throws IOException {
    Board board = call.board();
    if (call.arguments().flag(YES) || board.isReadOnly() || !board.admin().hasWork()) {
      return;
    }
    Summary summary = board.queries().summary();
    String loss =
        "This discards the work on a board of "
            + Words.count(summary.total(), "task")
            + " ("
            + summary.count(Status.SUBMITTED)
            + " submitted, "
            + summary.count(Status.CLAIMED)
            + " claimed).";
    if (!call.terminal().interactive()) {
      throw new BoardException(ErrorCode.CONFLICT, loss + " Add --yes to go ahead.");
    }
    if (!call.terminal().confirm(loss + " Go ahead?")) {
      throw new BoardException(ErrorCode.CONFLICT, "Nothing was changed.");
    }
  }
}
