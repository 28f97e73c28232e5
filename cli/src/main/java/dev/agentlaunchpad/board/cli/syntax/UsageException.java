package dev.agentlaunchpad.board.cli.syntax;

/** The command line or a setting is wrong. The message names the flag or the variable. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
