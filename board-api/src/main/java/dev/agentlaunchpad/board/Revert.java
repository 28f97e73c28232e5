package dev.agentlaunchpad.board;

import java.util.List;

/** What asking for finished work to be undone has changed. */
public interface Revert {
  /** The new task. */
  Task followUp();

  /** The ids of the dependents that were open, and are now blocked. */
  List<String> blocked();

  /** The ids of the dependents that had been started or done on the work, and stay as they are. */
  List<String> alreadyStarted();
}
