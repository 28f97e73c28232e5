package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.cli.syntax.Syntax;
import java.io.IOException;

/** What a command takes and does. */
public record Definition(Syntax syntax, Action action) {
  /** Returns the exit status. */
  public interface Action {
    int run(Call call) throws IOException, InterruptedException;
  }
}
