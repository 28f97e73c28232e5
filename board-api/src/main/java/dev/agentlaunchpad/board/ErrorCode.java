package dev.agentlaunchpad.board;

/** Why a call was refused. The names are the codes on the wire. */
public enum ErrorCode {
  /** An argument, a setting or a file is malformed or past a limit. */
  INVALID_INPUT,
  /** No such task is on the board. */
  TASK_NOT_FOUND,
  /** The task is submitted, which is final. */
  ALREADY_SUBMITTED,
  /** Someone else's lease on the task is live. */
  ALREADY_CLAIMED,
  /** The task waits for a dependency, a retry delay or a person. */
  NOT_READY,
  /** The agent holds a live lease on another task. */
  LEASE_LIMIT,
  /** The agent has no live lease on the task. */
  NOT_CLAIMED,
  /** The task is reserved for another agent. */
  NOT_ASSIGNEE,
  /** The agent lacks a capability that the task needs. */
  MISSING_CAPABILITY,
  /** A leased task may touch the same files. */
  PATH_CONFLICT,
  /** The lifecycle has no such step from the task's status. */
  ILLEGAL_TRANSITION,
  /** The call contradicts what is on the board. */
  CONFLICT,
  /** The tasks would wait for each other. */
  DEPENDENCY_CYCLE,
  /** A chain of replies is too long. */
  HOP_LIMIT,
  /** The task belongs to the tasks file and is changed there. */
  DEFINED_IN_FILE,
  /** Other tasks depend on the task. */
  HAS_DEPENDENTS,
  /** A criterion has no evidence. */
  EVIDENCE_MISSING,
  /** Whoever handed work in cannot approve it. */
  SELF_REVIEW,
  /** A repository or an artifact lies outside the allowed roots. */
  PATH_NOT_ALLOWED,
  /** The folder is not, or no longer, the task's repository. */
  REPOSITORY_MISMATCH,
  /** The work tree has uncommitted changes. */
  GIT_DIRTY,
  /** A merge, a rebase or the like is under way. */
  GIT_BUSY,
  /** Git could not be run, or did not answer in time. */
  GIT_ERROR,
  /** The commit is not in the task's repository. */
  COMMIT_NOT_FOUND,
  /** No fixture has this name. */
  FIXTURE_NOT_FOUND,
  /** The caller's token does not allow this. */
  FORBIDDEN,
  /** The board was opened read-only. */
  READ_ONLY,
  /** The store is damaged, unreachable or could not be written. */
  STORAGE_ERROR,
  /** A fault in Taskboard itself, as a server reports it. */
  INTERNAL_ERROR
}
