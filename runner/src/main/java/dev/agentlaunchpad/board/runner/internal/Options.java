package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;

/** Refusals that name calls of {@code Runner.Builder}, which a command spells as its flags. */
public final class Options {
  private Options() {}

  public static BoardException.Parameter named(String call) {
    return new BoardException.Parameter("Builder." + call);
  }

  public static BoardException refusal(Object... parts) {
    return BoardException.naming(ErrorCode.INVALID_INPUT, parts);
  }
}
