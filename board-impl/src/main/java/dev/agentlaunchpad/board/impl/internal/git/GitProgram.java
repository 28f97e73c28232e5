package dev.agentlaunchpad.board.impl.internal.git;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.spi.RepositoryChecker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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

  /** The {@code user.name} that git has in this folder; empty if there is none, or no git. */
  public Optional<String> userName(Path folder) {
    try {
      return git.run(folder, List.of("config", "user.name"))
          .textIfAny()
          .map(String::strip)
          .filter(name -> !name.isEmpty());
    } catch (BoardException e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<WorkTree> find(Path folder) {
    return GitWorkTree.find(git, folder).map(WorkTree.class::cast);
  }

  /** Whether git tracks this file, or a file under this folder. */
  public static boolean tracks(GitFolders tree, Path path) throws IOException {
    if (!Files.exists(tree.own().resolve("index"))) {
      return false;
    }
    List<String> command =
        List.of("--literal-pathspecs", "ls-files", "--", "./" + tree.top().relativize(path));
    try {
      GitRunner.Answer answer = new GitProgram().git.run(tree.top(), command);
      return answer.cut() || !answer.text().isEmpty();
    } catch (BoardException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
