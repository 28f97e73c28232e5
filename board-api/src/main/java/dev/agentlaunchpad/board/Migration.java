package dev.agentlaunchpad.board;

/** A board's move to another store. Places are in words, with no password. */
public interface Migration {
  /** Where the board was. The same as {@link #to} if it was there already. */
  String from();

  /** Where it is now. */
  String to();

  /** Its {@linkplain Admin#digest digest}, which was the same in both stores. */
  String digest();
}
