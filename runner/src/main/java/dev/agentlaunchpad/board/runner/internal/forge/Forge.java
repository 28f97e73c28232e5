package dev.agentlaunchpad.board.runner.internal.forge;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The pull requests of one repository. A forge holds no rule of ours: it says what is so, and does
 * what it is told.
 *
 * <p>No call prompts, waits without a limit or repeats a change. After {@link Reply.Unavailable} a
 * change may or may not have been made, so the caller looks before it tries again. Text is sent as
 * it is given, and text that comes back is untrusted. No reply holds a credential. One thread calls
 * at a time.
 */
public interface Forge {
  /** Tells whose credentials these are, if they can push. A refusal names the fix. */
  Reply<String> checkAccess() throws InterruptedException;

  /**
   * The pull request from this branch of the repository itself, never of a fork, into the base: the
   * open one, or else the newest. It is found even if the branch has been deleted since.
   */
  Reply<Optional<PullRequest>> find(String head, String base) throws InterruptedException;

  /** Opens one from a branch that has been pushed. The forge refuses a second that is open. */
  Reply<PullRequest> open(String head, String base, String title, String body)
      throws InterruptedException;

  Reply<PullRequest> edit(long number, String title, String body) throws InterruptedException;

  /**
   * How these stand, in any order, with as few calls as the forge allows. One that no longer exists
   * is left out.
   */
  Reply<List<PullRequestStatus>> statuses(Set<Long> numbers) throws InterruptedException;

  /**
   * Merges now, only if this commit is the head and the forge's rules allow it: an administrator's
   * right to pass over them is never used. It squashes, with this subject and body, where the
   * repository allows that, and otherwise takes a style that it allows. A rule that is not met and
   * a head that has moved are both {@link Reply.Refused}.
   *
   * @return the commit that the forge made on the base
   */
  Reply<String> merge(long number, String head, String subject, String body)
      throws InterruptedException;

  /** Closes one that is open. */
  Reply<PullRequest> close(long number) throws InterruptedException;
}
