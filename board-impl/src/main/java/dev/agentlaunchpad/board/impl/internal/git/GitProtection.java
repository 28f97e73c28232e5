package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.impl.internal.json.IoFailures;
import dev.agentlaunchpad.board.impl.internal.store.StateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps a board from git. A line in the repository's {@code info/exclude} keeps a path from {@code
 * git clean -fd}, {@code git stash -u} and {@code git add -A}.
 *
 * <p>{@code git clean -x} and {@code git stash --all} take ignored files too, but pass over a
 * repository. So a {@code .taskboard} folder is also given an empty one. Git then no longer reads
 * the {@code .gitignore} inside, so the folder is excluded first.
 */
public final class GitProtection {
  private static final String EXCLUSION = GitFolders.BOARD_FOLDER + "/";

  /**
   * The repository is bare, so that git run inside it does not see the board as untracked files.
   */
  private static final String CONFIG =
      """
      # This empty repository makes `git clean` and `git stash` pass over the board.
      [core]
      \trepositoryformatversion = 0
      \tbare = true
      """;

  private GitProtection() {}

  /** Adds what a {@code .taskboard} folder is missing. */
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
      // Git adds no file from a folder that is a repository, so later starts need not run it.
      boolean isRepository = Files.exists(folder.resolve(".git/HEAD"));
      if (!patterns(ignore).equals(List.of("*"))
          || (!isRepository && GitProgram.tracks(tree.get(), folder))) {
        warnings.accept(
            atRisk(folder)
                + "git tracks a file in it, or its .gitignore lets it. To keep a plan in git, move it out"
                + " and link to it: git mv .taskboard/tasks.json . && ln -s ../tasks.json .taskboard/");
        return;
      }
      checkNotBroughtBack(folder);
      exclude(tree.get(), List.of(EXCLUSION));
      addRepository(folder.resolve(".git"));
    } catch (IOException e) {
      throw new IOException(atRisk(folder) + notProtected(e), e);
    }
  }

  /**
   * Excludes a state file, given by its real path, and its side files. Only a new board warns of a
   * failure, or a sandbox that makes {@code .git} read-only would at each command.
   */
  public static void excludeState(Path file, Consumer<String> warnings) {
    Path folder = requireNonNull(file.getParent());
    Optional<GitFolders> tree = GitFolders.holding(folder);
    if (tree.isEmpty() || folder.endsWith(GitFolders.BOARD_FOLDER)) {
      return;
    }
    String name = patternFor(tree.get().top().relativize(file));
    List<String> patterns = new ArrayList<>(List.of(name));
    for (String suffix : StateFiles.SUFFIXES) {
      patterns.add(name + suffix);
    }
    try {
      exclude(tree.get(), patterns);
    } catch (IOException e) {
      if (!Files.exists(file)) {
        warnings.accept(
            "`git clean` and `git stash -u` would take the board in "
                + file
                + ", as "
                + notProtected(e));
      }
    }
  }

  /** The pattern for this path from the top alone, with one character for each of its bytes. */
  private static String patternFor(Path path) {
    StringBuilder pattern = new StringBuilder();
    for (Path name : path) {
      pattern.append('/');
      for (char c : new String(name.toString().getBytes(UTF_8), ISO_8859_1).toCharArray()) {
        if (c == '\n' || c == '\r') {
          // A pattern is one line, and has no escape for a line break.
          pattern.append('?');
        } else {
          pattern.append("\\*?[ ".indexOf(c) < 0 ? "" : "\\").append(c);
        }
      }
    }
    return pattern.toString();
  }

  private static void checkNotBroughtBack(Path folder) throws IOException {
    Path outer = folder.resolveSibling(".gitignore");
    for (String pattern : patterns(outer)) {
      // These win over the exclusion, and `git add -A` fails on an empty repository that it sees.
      if (pattern.startsWith("!") && pattern.matches("!(\\*\\*)?/?(\\.?\\*+|\\.taskboard\\*?)/?")) {
        throw new IOException(outer + " brings it back with " + pattern);
      }
    }
  }

  private static void exclude(GitFolders tree, List<String> patterns) throws IOException {
    Path exclude = tree.common().resolve("info/exclude");
    List<String> missing = new ArrayList<>(patterns);
    if (Files.exists(exclude)) {
      missing.removeAll(Files.readAllLines(exclude, ISO_8859_1));
    }
    if (!missing.isEmpty()) {
      Files.createDirectories(tree.common().resolve("info"));
      Files.writeString(
          exclude, "\n" + String.join("\n", missing) + "\n", ISO_8859_1, CREATE, APPEND);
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

  private static String notProtected(IOException e) {
    return "it could not be protected ("
        + IoFailures.cause(e)
        + "). The next command that can write to the repository's git folder tries again.";
  }

  private static String atRisk(Path folder) {
    return "`git clean -x` and `git stash --all` would take the board in " + folder + ", as ";
  }
}
