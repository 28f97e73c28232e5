package dev.agentlaunchpad.board.internal;

/** What a parameter holds, which decides its JSON Schema and how a command reads its flag. */
public enum ValueType {
  STRING,
  TIME,
  /** A file or folder, which a command finds from its working folder. */
  PATH,
  INTEGER,
  NUMBER,
  BOOLEAN,
  OBJECT,
  /** A list of words, which a command also takes joined by commas. */
  NAMES,
  PATHS,
  GLOBS,
  OBJECTS
}
