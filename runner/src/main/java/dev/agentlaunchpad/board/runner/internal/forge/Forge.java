package dev.agentlaunchpad.board.runner.internal.forge;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The pull requests of one repository. A forge holds no rule of ours: it says what is so, and does
 * what it is told.
 *
 * <p>No call prompts, waits without a limit or repeats a change. A call that fails throws a {@link
 * ForgeException}. Unless that is a refusal, a change may or may not have been made, so the caller
 * looks before it tries again. Text is sent as it is given, and text that comes back is untrusted.
 * No reply holds a credential. One thread calls at a time.
 */
public interface Forge {
  /** Refuses credentials that cannot push, and names the fix. */
  void checkAccess() throws IOException, InterruptedException;

  /**
   * The pull request from this branch of the repository itself, never of a fork, into the base: the
   * open one, or else the newest. It is found even if the branch has been deleted since.
   */
  Optional<PullRequest> find(String head, String base) throws IOException, InterruptedException;

  /** Opens one from a branch that has been pushed. The forge refuses a second that is open. */
  PullRequest open(String head, String base, String title, String body)
      throws IOException, InterruptedException;

  PullRequest edit(long number, String title, String body) throws IOException, InterruptedException;

  /**
   * How these stand, in any order, with as few calls as the forge allows. One that no longer exists
   * is left out.
   */
  List<PullRequestStatus> statuses(Set<Long> numbers) throws IOException, InterruptedException;

  /**
   * Merges now, only if this commit is the head and the forge's rules allow it: an administrator's
   * right to pass over them is never used. It squashes, with this subject and body, where the
   * repository allows that, and otherwise takes a style that it allows. A rule that is not met and
   * a head that has moved are both refused.
   *
   * @return the commit that the forge made on the base
   */
  String merge(long number, String head, String subject, String body)
      throws IOException, InterruptedException;

  /** Closes one that is open. */
  PullRequest close(long number) throws IOException, InterruptedException;
}
