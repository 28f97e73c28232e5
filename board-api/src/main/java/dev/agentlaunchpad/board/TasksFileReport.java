package dev.agentlaunchpad.board;

import java.util.List;

/** What reading a tasks file found. */
public interface TasksFileReport {
  /** The definitions, in the order of the file. */
  List<TaskSpec> tasks();

  /** Unknown keys, unknown dependencies and cycles, a sentence each. */
  List<String> warnings();
}
