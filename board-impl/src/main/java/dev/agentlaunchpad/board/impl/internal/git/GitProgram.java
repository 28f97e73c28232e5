package dev.agentlaunchpad.board.impl.internal.git;

import dev.agentlaunchpad.board.spi.RepositoryChecker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The repository checker of a board that was given no other. It needs git 2.18 on the path. */
public final class GitProgram implements RepositoryChecker {
  private final GitRunner git;

  /** Starts nothing until it is asked something. */
  public GitProgram() {
    this(new GitRunner("git", Duration.ofSeconds(30), 4 * 1024 * 1024));
  }

  GitProgram(GitRunner git) {
    this.git = git;
  }

  @Override
  public Optional<WorkTree> find(Path folder) {
    return GitWorkTree.find(git, folder).map(WorkTree.class::cast);
  }
}
