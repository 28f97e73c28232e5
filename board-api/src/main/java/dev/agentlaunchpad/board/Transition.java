package dev.agentlaunchpad.board;

import org.jspecify.annotations.Nullable;

/** One row of the lifecycle. */
public interface Transition {
  /** The call or happening, such as {@code claim} or {@code expire}. */
  String action();

  /** The status before. */
  Status from();

  /** The status after. */
  Status to();

  /** When the action leads here and not elsewhere, in words; null if it always does. */
  @Nullable String condition();
}
