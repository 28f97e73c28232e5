package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;

/** Whether a view of the board has its finished tasks. */
final class FinishedFlags {
  static final Parameter ALL =
      Parameter.flag("--all", "Include submitted and cancelled tasks, as --json does by default.");
  static final Parameter UNFINISHED =
      Parameter.flag("--unfinished", "Leave them out, of --json too.");

  private FinishedFlags() {}

  /** People get the work that is left. Programs rely on getting every task. */
  static boolean folds(Call call) {
    Arguments arguments = call.arguments();
    arguments.exclusive(ALL, UNFINISHED);
    return arguments.flag(UNFINISHED) || !(arguments.flag(ALL) || call.wantsJson());
  }
}
