package dev.agentlaunchpad.board;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;

/** Calls on the board as a whole. Tokens and side tables are outside all of them. */
public interface Admin {
  /** Writes the whole board as one versioned UTF-8 JSON document. Leaves the stream open. */
  void snapshot(OutputStream out);

  /**
   * As {@link #snapshot(OutputStream)}, telling what share of the work is done, from 0 to 1. Below
   * 1 that happens inside a transaction, so the listener must be quick and must not call the board.
   */
  void snapshot(OutputStream out, DoubleConsumer progress);

  /**
   * Replaces the board with a snapshot, atomically and exactly. An invalid one is {@code
   * INVALID_INPUT} with the place and the cause. Leaves the stream open.
   */
  void restore(InputStream snapshot);

  /** As {@link #restore(InputStream)}, with a listener as that of a snapshot. */
  void restore(InputStream snapshot, DoubleConsumer progress);

  /** The SHA-256, in hexadecimal, of the logical state: no times, history or generated ids. */
  String digest();

  /**
   * How the logical state differs from a snapshot's, a sentence each. Empty if the digests agree.
   */
  List<String> diff(InputStream snapshot);

  /** Replaces the board with a fixture, or throws {@code FIXTURE_NOT_FOUND}. */
  void populate(String fixture);

  /** The names that {@link #populate} takes, sorted. */
  List<String> fixtures();

  /** Empties the board, or returns it to the fresh tasks of its tasks file. */
  void reset();

  /** Whether a reset would lose anything: whether more has happened than reading the tasks file. */
  boolean hasWork();

  /** Records every lease that has run out, and returns those tasks. */
  List<Task> reap();

  /**
   * Removes a task. Its events stay.
   *
   * @throws BoardException {@code ALREADY_CLAIMED} under a live lease, {@code HAS_DEPENDENTS}, or
   *     {@code DEFINED_IN_FILE}
   */
  void deleteTask(String taskId);

  /**
   * Adds the tasks of a Markdown checklist, a Backlog.md folder, a Ralph, Task Master or Beads
   * file, the output of {@code gh issue list --json}, a tasks file or a snapshot. Those that are on
   * the board already are left alone, so a second run changes nothing.
   */
  ImportReport importFile(Path file);

  /** As {@link #importFile(Path)}, with options. */
  ImportReport importFile(Path file, Set<ImportOption> options);

  /** What {@link #importFile(Path)} would do, with nothing changed. */
  ImportReport previewImport(Path file);

  /** What {@link #importFile(Path, Set)} would do, with nothing changed. */
  ImportReport previewImport(Path file, Set<ImportOption> options);

  /**
   * Writes the tasks' definitions as a tasks file that reads back without warnings. Leaves the
   * stream open.
   *
   * @param unfinishedOnly whether to leave out submitted and cancelled tasks
   * @return what the file does not carry over, a sentence each
   */
  List<String> export(OutputStream out, boolean unfinishedOnly);

  /**
   * Throws unless what the next claim needs can be read and, if the board is not read-only, the
   * store can be locked for writing.
   */
  void checkHealth();

  /**
   * Whether the board is a JSON file so large that every process is slow to open it. The builder's
   * {@code migrate} moves it to SQLite.
   */
  boolean hasOutgrownItsStore();
}
