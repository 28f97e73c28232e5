package dev.agentlaunchpad.board;

import java.util.List;
import java.util.OptionalLong;

/** What a store holds, found without writing to it. */
public interface StateReport {
  /** The store's place, with no password in it. */
  String location();

  /** The kind of store and the version of its format, in words. */
  String format();

  /** The space that it takes, if known. */
  OptionalLong sizeBytes();

  /** What is wrong with the store, a sentence each. An unfinished last commit is listed too. */
  List<String> damage();

  /** Whether a board opens on this store. If not, the rest of this report is empty. */
  boolean isUsable();

  /** How many visible tasks have this status, with expiry applied. */
  int count(Status status);

  /** How many events the log holds. */
  long events();

  /** The leases that are live. */
  List<Lease> liveLeases();

  /** The leases that have run out and are not yet recorded as such. */
  List<Lease> expiredLeases();

  /** The tasks that are submitted. */
  List<Task> submissions();

  /** The ids of tasks that have left the tasks file and whose state is kept. */
  List<String> hiddenTasks();
}
