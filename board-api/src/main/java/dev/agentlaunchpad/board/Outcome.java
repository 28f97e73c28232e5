package dev.agentlaunchpad.board;

import java.util.List;

/** The result of a call that may finish a task. */
public interface Outcome {
  /** The task after the call. */
  Task task();

  /** The ids of the tasks that the call made ready, best first. */
  List<String> madeReady();
}
