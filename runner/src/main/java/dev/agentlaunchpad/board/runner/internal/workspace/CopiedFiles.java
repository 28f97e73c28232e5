package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The project's untracked files that every workspace gets, such as {@code .env}. */
public record CopiedFiles(Path top, List<String> paths, Globs globs) {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?m)^\\W*(?:export\\s+)?(\\w+)\\s*=\\s*(?:\"(.*?)\"|'(.*?)'|(\\S+))");

  public static CopiedFiles find(Repository project, Globs globs) throws IOException {
    List<String> words = new ArrayList<>(List.of("ls-files", "-z", "--others", "--"));
    words.addAll(globs.pathspecs());
    List<String> raw =
        globs.isEmpty() ? List.of() : project.inquire(git -> git.ask(words).orThrow().fields());
    // What ends in a slash is a repository, such as the board's folder.
    return new CopiedFiles(
        project.top(),
        raw.stream().map(Git::decode).filter(path -> !path.endsWith("/")).toList(),
        globs);
  }

  /** The variables that the {@code .env} files among them set, each as a map of one. */
  public List<Map<String, String>> variables() throws IOException {
    List<Map<String, String>> variables = new ArrayList<>();
    for (String path : paths) {
      if (path.matches("(.*/)?(\\.env[^/]*|[^/]*\\.env)")) {
        for (Matcher line = ASSIGNMENT.matcher(Folders.text(top.resolve(path))); line.find(); ) {
          String value =
              requireNonNullElse(line.group(2), line.group(line.group(3) == null ? 4 : 3) + "");
          variables.add(Map.of(line.group(1), value));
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
