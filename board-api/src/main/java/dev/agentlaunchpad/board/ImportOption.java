package dev.agentlaunchpad.board;

/** How a plan is imported. */
public enum ImportOption {
  /** The items of a checklist, or Ralph's stories, do not wait for those before them. */
  PARALLEL,
  /** Each phase or group of a checklist is one task, with its items as the description. */
  BY_SECTION,
  /** The file is a temporary copy of standard input, so no task or message points to it. */
  STANDARD_INPUT
}
