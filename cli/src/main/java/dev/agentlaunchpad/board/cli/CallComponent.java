package dev.agentlaunchpad.board.cli;

import dagger.BindsInstance;
import dagger.Component;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Environment;
import dev.agentlaunchpad.board.cli.terminal.Terminal;

/** The composition root: wires one run of a command. */
@Component
interface CallComponent {
  Call call();

  @Component.Factory
  interface Factory {
    CallComponent create(
        @BindsInstance Arguments arguments,
        @BindsInstance Environment environment,
        @BindsInstance Terminal terminal);
  }
}
