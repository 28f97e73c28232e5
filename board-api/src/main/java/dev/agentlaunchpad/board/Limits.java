package dev.agentlaunchpad.board;

/** The sizes past which input is refused with {@code INVALID_INPUT}. */
public final class Limits {
  /** Characters in an id, a label, a capability or a like name. */
  public static final int ID_CHARACTERS = 256;

  /** Characters in a title or a path. */
  public static final int TITLE_CHARACTERS = 4096;

  /** UTF-8 bytes in any other text. */
  public static final int TEXT_BYTES = 256 * 1024;

  /** Criteria of a task; evidence entries and artifacts of a completion. */
  public static final int EVIDENCE_ENTRIES = 64;

  /** Labels, capabilities or paths of a task. */
  public static final int LIST_ENTRIES = 1024;

  /** Children of one split. */
  public static final int SUBTASKS = 20;

  /** Bytes in one request to a server. */
  public static final int REQUEST_BYTES = 16 * 1024 * 1024;

  /** Bytes in a tasks file, a snapshot or a file to import. */
  public static final long FILE_BYTES = 1024L * 1024 * 1024;

  private Limits() {}
}
