package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.cli.command.Group;

/** This package's commands. */
public final class PlannerCommands {
  private PlannerCommands() {}

  public static Group group() {
    return Group.of(
        "Plan and review",
        new AddCommand(),
        new EditCommand(),
        new AssignCommand(),
        new MoveCommand(),
        new ApproveCommand(),
        new RejectCommand(),
        new PolicyCommand(),
        new UnblockCommand(),
        new RecoverCommand(),
        new RevokeCommand(),
        new RedoCommand(),
        new CancelCommand());
  }
}
