package dev.agentlaunchpad.board.impl.internal.rules;

/** What moves a task through its {@link Lifecycle}. */
public enum Action {
  CLAIM,
  RENEW,
  RELEASE,
  FAIL,
  EXPIRE,
  SUBMIT,
  APPROVE,
  REJECT,
  BLOCK,
  UNBLOCK,
  RECOVER,
  CANCEL,
  REVOKE,
  CLOSE
}
