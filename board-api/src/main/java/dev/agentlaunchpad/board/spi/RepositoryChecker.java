package dev.agentlaunchpad.board.spi;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about git repositories and never changes one. It is called outside any
 * transaction, from many threads, with real paths that the board allows. A failure to find out is
 * {@code GIT_ERROR}.
 */
public interface RepositoryChecker {
  /** The work tree that holds this folder; empty if there is none. */
  Optional<WorkTree> find(Path folder);

  /** One git work tree. Each method looks at it afresh. */
  interface WorkTree {
    /** The real path of its top folder. */
    Path top();

    /** The real path of the git folder that it shares with its linked worktrees. */
    Path commonFolder();

    /** The commit checked out; empty before the first. */
    Optional<String> head();

    /**
     * The commit at which the first parents of HEAD end. It tells one repository from another.
     * Empty before the first commit, and in a shallow clone that does not reach back to it.
     */
    Optional<String> rootCommit();

    /** Whether this hash is that of a commit in the repository. */
    boolean hasCommit(String hash);

    /** The paths, from the top, that are modified, staged or untracked. */
    List<String> changes();

    /** What is under way, such as {@code merge} or {@code rebase}. */
    Optional<String> operation();

    /**
     * What a commit changes since it left a branch. By default, {@code GIT_ERROR}.
     *
     * @param branch any text that a user gave; HEAD stands in for null and for an unknown branch
     * @param landedCommit the commit that brought the work to the branch, which is then taken as it
     *     was before that
     */
    default Diff diff(String commit, @Nullable String branch, @Nullable String landedCommit) {
      throw new BoardException(ErrorCode.GIT_ERROR, "This board's repository checker has no diff.");
    }
  }
}
