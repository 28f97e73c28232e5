package dev.agentlaunchpad.board;

import java.util.List;

/** What asking for finished work to be done again has changed. */
public interface Redo {
  /** The new task. */
  Task followUp();

  /** The ids of the dependents that now wait for the follow-up. */
  List<String> redirected();

  /**
   * The ids of the dependents that had been started or done on the earlier work, and stay as they
   * are.
   */
  List<String> alreadyStarted();
}
