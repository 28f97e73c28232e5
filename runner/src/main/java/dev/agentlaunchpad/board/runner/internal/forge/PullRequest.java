package dev.agentlaunchpad.board.runner.internal.forge;

import org.jspecify.annotations.Nullable;

/**
 * A pull request.
 *
 * @param url its page, for people
 * @param head the last commit of its branch that the forge has seen, which may lag behind a push
 * @param mergeCommit the commit that the forge made on the base, in any style; null until merged
 */
public record PullRequest(
    long number, String url, State state, String head, @Nullable String mergeCommit) {
  public enum State {
    OPEN,
    MERGED,
    CLOSED
  }
}
