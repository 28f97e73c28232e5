package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Diff;

/** A task's change. Secrets are masked, and the patch of a likely secret file is left out. */
public record TaskDiff(Stage stage, Diff diff) {
  /** How far the change has come. */
  public enum Stage {
    /** In the files of an attempt's workspace. */
    UNDER_WAY,
    /** On the task's branch. */
    SAVED,
    /** Handed in, and not known to have landed. */
    HANDED_IN,
    /** On the target. */
    LANDED
  }
}
