package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.cli.command.Group;

/** This package's commands. */
public final class WorkerCommands {
  private WorkerCommands() {}

  public static Group group() {
    return Group.of(
        "Do the work",
        new ClaimCommand(),
        new SubmitCommand(),
        new CompleteCommand(),
        new RenewCommand(),
        new ReleaseCommand(),
        new FailCommand(),
        new BlockCommand(),
        new SplitCommand(),
        new FileCommand(),
        new RevalidateCommand(),
        new CommentCommand(),
        new RegisterCommand());
  }
}
