package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The project's untracked files that every workspace gets, such as {@code .env}.
 *
 * @param blobs their content as git would name it; none for so many that they are no settings
 */
public record CopiedFiles(Path top, List<String> paths, Set<String> blobs, Globs globs) {
  private static final int MOST_SETTINGS_FILES = 100;

  /** What looks like a key, whatever its name. */
  private static final Pattern TOKEN = Pattern.compile("(?=.*\\d)(?=.*[a-zA-Z])[\\w-]{20,}");

  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?m)^\\W*(?:export\\s+)?(\\w+)\\s*=\\s*(?:\"(.*?)\"|'(.*?)'|(\\S+))");

  public static CopiedFiles find(Repository project, Globs globs) throws IOException {
    List<String> words = new ArrayList<>(List.of("ls-files", "-z", "--others", "--"));
    words.addAll(globs.pathspecs());
    List<String> raw =
        globs.isEmpty() ? List.of() : project.inquire(git -> git.ask(words).orThrow().fields());
    // What ends in a slash is a repository, such as the board's folder.
    List<String> paths = raw.stream().map(Git::decode).filter(path -> !path.endsWith("/")).toList();
    List<String> hashing = new ArrayList<>(List.of("hash-object", "--"));
    paths.stream()
        .map(project.top()::resolve)
        .filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
        .forEach(file -> hashing.add(file.toString()));
    Set<String> blobs =
        paths.isEmpty() || paths.size() > MOST_SETTINGS_FILES
            ? Set.of()
            : project.inquire(git -> git.ask(hashing).output().lines().collect(toSet()));
    return new CopiedFiles(project.top(), paths, blobs, globs);
  }

  /** The variables that the {@code .env} files among them set, each as a map of one. */
  public List<Map<String, String>> variables() throws IOException {
    List<Map<String, String>> variables = new ArrayList<>();
    for (String path : paths) {
      if (path.matches("(.*/)?(\\.env[^/]*|[^/]*\\.env)")) {
        for (Matcher line = ASSIGNMENT.matcher(Folders.text(top.resolve(path))); line.find(); ) {
          String value =
              requireNonNullElse(line.group(2), line.group(line.group(3) == null ? 4 : 3) + "");
          variables.add(Map.of(TOKEN.matcher(value).matches() ? "TOKEN" : line.group(1), value));
        }
      }
    }
    return variables;
  }

  /** Leaves alone what the workspace has, and follows no link that it has. */
  void copyTo(Path workspace) throws IOException {
    for (String path : paths) {
      Path from = top.resolve(path);
      Path to = workspace.resolve(path);
      Path existing = to;
      while (!Files.exists(existing, NOFOLLOW_LINKS)) {
        existing = requireNonNull(existing.getParent());
      }
      if (existing.equals(to)
          || !Files.isDirectory(existing)
          || !existing.toRealPath().equals(existing)) {
        continue;
      }
      Files.createDirectories(to.getParent());
      if (isLinkAmongThem(from)) {
        Files.copy(from, to, NOFOLLOW_LINKS);
      } else if (Files.isRegularFile(from)) {
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  /** Any other link would dangle, or let an agent change the person's own file. */
  private boolean isLinkAmongThem(Path file) throws IOException {
    if (!Files.isSymbolicLink(file) || Files.readSymbolicLink(file).isAbsolute()) {
      return false;
    }
    Path target = file.resolveSibling(Files.readSymbolicLink(file)).normalize();
    return target.startsWith(top) && globs.matches(top.relativize(target).toString());
  }
}
