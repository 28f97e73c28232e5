package dev.agentlaunchpad.board.runner.internal.forge;

import java.util.List;

/**
 * How a pull request stands at its head commit. Of one that has ended, only the first part counts.
 *
 * @param failures each failed check's name, words and link, as text; empty unless CI has failed
 * @param needsReview whether it cannot be merged before a person approves it, or withdraws a
 *     request for changes
 * @param changeRequests the requests that stand, on any commit: each is its author's latest
 *     verdict, is not dismissed, and comes from someone with write access
 */
public record PullRequestStatus(
    PullRequest pullRequest,
    Ci ci,
    String failures,
    Mergeability mergeability,
    boolean needsReview,
    List<ChangeRequest> changeRequests) {

  public enum Ci {
    /** Nothing has reported or is required. There is no CI, or one that is yet to start. */
    NONE,
    /** A check is running, or a required one has not started yet. None has failed. */
    PENDING,
    PASSED,
    FAILED
  }

  public enum Mergeability {
    /** The forge has not worked it out yet. */
    UNKNOWN,
    MERGEABLE,
    /** The forge's rules want the branch to have the base's tip. */
    BEHIND,
    CONFLICTING
  }

  /**
   * A review that asks for changes.
   *
   * @param commit the head that was reviewed
   */
  public record ChangeRequest(
      String author, String commit, String text, List<LineComment> comments) {}

  /**
   * A review's comment on a file.
   *
   * @param line counted from 1; 0 if it is on no line
   */
  public record LineComment(String path, int line, String text) {}

  public static PullRequestStatus ended(PullRequest pullRequest) {
    return new PullRequestStatus(pullRequest, Ci.NONE, "", Mergeability.UNKNOWN, false, List.of());
  }
}
