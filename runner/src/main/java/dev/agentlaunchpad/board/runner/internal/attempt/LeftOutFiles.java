package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an agent wrote that is not in its work. It is named and copied, since some may be source.
 */
final class LeftOutFiles {
  private static final Globs CACHES =
      Globs.of(
          "node_modules",
          ".venv",
          "venv",
          "__pycache__",
          "*.pyc",
          ".*_cache",
          ".gradle",
          ".cc-writes",
          ".DS_Store");

  /** Whatever is larger is taken for the output of a build. */
  private static final int MOST_FILES = 200;

  private static final long MOST_BYTES = 1 << 20;

  /** Those of earlier tasks make room. */
  private static final int MOST_TASKS = 200;

  private LeftOutFiles() {}

  static boolean isCache(String path) {
    return CACHES.matches(path);
  }

  /** Copies what is small out of the workspace, and says so. Empty if nothing is left out. */
  static synchronized String keep(Workspace workspace, Attempt attempt, WorkReader reader)
      throws IOException {
    List<String> paths = reader.ignored;
    if (paths.isEmpty() && reader.stranded.isEmpty()) {
      return "";
    }
    Path all = workspace.keptFolder().resolve("left-out");
    Path kept = all.resolve(attempt.key());
    for (String path : paths.stream().limit(MOST_FILES).toList()) {
      for (Path file : filesIfFew(workspace.folder().resolve(path))) {
        Path copy = kept.resolve(workspace.folder().relativize(file));
        makeRoomFor(copy);
        Files.copy(file, copy);
      }
    }
    StringBuilder remark = new StringBuilder();
    if (!paths.isEmpty()) {
      remark.append(
          "Left out, as git ignores them or the setup made them: " + Notices.some(paths) + ". ");
    }
    for (WorkReader.Stranded commit : reader.stranded) {
      Path patch = kept.resolve(commit.id() + ".patch");
      makeRoomFor(patch);
      workspace
          .git()
          .run("diff-tree", "-r", "--binary", "--output=" + patch, commit.from(), commit.to());
      remark.append(
          "Left out, as they are only in a commit or a stash of the agent's: "
              + Notices.some(commit.paths())
              + ". ");
    }
    for (Path old : Folders.newestFirst(all).stream().skip(MOST_TASKS).toList()) {
      Folders.delete(old);
    }
    return (remark + (Files.exists(kept) ? "Copies are in " + kept + "." : "")).strip();
  }

  /** An earlier attempt may have left a file where this one has a folder. */
  private static void makeRoomFor(Path file) throws IOException {
    for (Path above = file; above != null; above = above.getParent()) {
      if (Files.isRegularFile(above) || (above.equals(file) && Files.exists(file))) {
        Folders.delete(above);
      }
    }
    Files.createDirectories(file.getParent());
  }

  private static List<Path> filesIfFew(Path path) {
    try (Stream<Path> all = Files.walk(path)) {
      List<Path> files =
          all.filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isReadable(file))
              .limit(MOST_FILES + 1)
              .toList();
      long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
      return files.size() <= MOST_FILES && bytes <= MOST_BYTES ? files : List.of();
    } catch (IOException | UncheckedIOException e) {
      // It is named all the same.
      return List.of();
    }
  }
}
