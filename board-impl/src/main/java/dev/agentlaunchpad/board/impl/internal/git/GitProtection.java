package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps a {@code .taskboard} folder from {@code git clean -fdx} and {@code git stash --all}. They
 * take ignored folders but pass over a repository, so the folder is given an empty one. Git then no
 * longer reads the {@code .gitignore} inside, so the folder is first excluded from outside.
 */
public final class GitProtection {
  private static final String EXCLUSION = GitFolders.BOARD_FOLDER + "/";

  /** Bare, so that git run inside the folder does not take the board for untracked files. */
  private static final String CONFIG =
      """
      # This empty repository makes `git clean` and `git stash` pass over the board.
      [core]
      \trepositoryformatversion = 0
      \tbare = true
      """;

  private GitProtection() {}

  /** Adds what is missing. */
  public static void ensure(Path folder, Consumer<String> warnings) throws IOException {
    try {
      Path ignore = folder.resolve(".gitignore");
      if (!Files.exists(ignore)) {
        Files.writeString(ignore, "# The board is no part of the repository.\n*\n");
      }
      Optional<GitFolders> tree = GitFolders.holding(folder);
      if (tree.isEmpty()) {
        return;
      }
      if (GitIndex.tracksAnyIn(tree.get(), folder) || !patterns(ignore).equals(List.of("*"))) {
        warnings.accept(
            atRisk(folder)
                + "git tracks a file in it, or its .gitignore lets it. To keep a plan in git, move it out"
                + " and link to it: git mv .taskboard/tasks.json . && ln -s ../tasks.json .taskboard/");
        return;
      }
      exclude(folder, tree.get());
      addRepository(folder.resolve(".git"));
    } catch (IOException e) {
      throw new IOException(
          atRisk(folder)
              + "it could not be protected ("
              + IoFailures.cause(e)
              + "). The next command that can write to the repository's git folder tries again.",
          e);
    }
  }

  private static void exclude(Path folder, GitFolders tree) throws IOException {
    Path outer = folder.resolveSibling(".gitignore");
    for (String pattern : patterns(outer)) {
      // These win over the exclusion, and `git add -A` fails on an empty repository that it sees.
      if (pattern.startsWith("!") && pattern.matches("!(\\*\\*)?/?(\\.?\\*+|\\.taskboard\\*?)/?")) {
        throw new IOException(outer + " brings it back with " + pattern);
      }
    }
    Path exclude = tree.common().resolve("info/exclude");
    if (!patterns(exclude).contains(EXCLUSION)) {
      Files.createDirectories(tree.common().resolve("info"));
      Files.writeString(exclude, "\n" + EXCLUSION + "\n", CREATE, APPEND);
    }
  }

  /** HEAD comes last, since it is what makes the rest count as a repository. */
  private static void addRepository(Path git) throws IOException {
    for (String name : List.of("objects", "refs")) {
      if (!Files.isRegularFile(git) && !Files.isDirectory(git.resolve(name))) {
        Files.createDirectories(git.resolve(name));
      }
    }
    if (Files.isDirectory(git) && git.resolve("HEAD").toFile().length() == 0) {
      Files.writeString(git.resolve("config"), CONFIG);
      Files.writeString(git.resolve("HEAD"), "ref: refs/heads/main\n");
    }
  }

  private static List<String> patterns(Path ignoreFile) throws IOException {
    List<String> patterns = new ArrayList<>();
    if (Files.exists(ignoreFile)) {
      for (String line : Files.readAllLines(ignoreFile, ISO_8859_1)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          patterns.add(line.stripTrailing());
        }
      }
    }
    return patterns;
  }

  private static String atRisk(Path folder) {
    return "`git clean -x` and `git stash --all` would take the board in " + folder + ", as ";
  }
}
