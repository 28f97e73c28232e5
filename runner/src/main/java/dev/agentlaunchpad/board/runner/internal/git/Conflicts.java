package dev.agentlaunchpad.board.runner.internal.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Pattern;
import okio.HashingSource;
import okio.Okio;

/**
 * The conflicts that a task's branch has yet to resolve. Git forgets them once an attempt's files
 * are saved, so they are kept in a file: each path, with how it looked if it has no markers.
 */
public final class Conflicts {
  private static final String MARKED = "marked";

  /** Only the markers of the runner's own merge, since a file may well quote others. */
  private static final Pattern MARKER = Pattern.compile("(?m)^(<{7,} HEAD|>{7,} [0-9a-f]{40})");

  private static final long LARGEST_TEXT = 64 << 20;

  private final Path record;
  private final Path worktree;

  Conflicts(Path record, Path worktree) {
    this.record = record;
    this.worktree = worktree;
  }

  /** Those that stand in the worktree now, each with what is wrong. Forgets the others. */
  public List<String> unresolved(String summary) throws IOException {
    Properties known = Folders.properties(record);
    List<String> left = new ArrayList<>();
    for (String path : new TreeSet<>(known.stringPropertyNames())) {
      String look = look(path);
      if (look.equals(MARKED)) {
        left.add(path + " (it has conflict markers)");
      } else if (look.equals(known.getProperty(path)) && !names(summary, path)) {
        left.add(path + " (it is binary, or one side deleted or renamed it, so it has no markers)");
      } else {
        known.remove(path);
      }
    }
    store(known);
    return left;
  }

  /** Why work with these conflicts will not do. */
  public static String objection(List<String> unresolved) {
    return "Conflicts are not resolved: " + Wire.clip(String.join(", ", unresolved), 4000) + ".";
  }

  void add(List<String> paths) throws IOException {
    Properties known = Folders.properties(record);
    for (String path : paths) {
      known.setProperty(path, look(path));
    }
    store(known);
  }

  void forget() throws IOException {
    Files.deleteIfExists(record);
  }

  private void store(Properties known) throws IOException {
    if (known.isEmpty()) {
      forget();
    } else {
      Folders.write(record, known);
    }
  }

  private String look(String path) throws IOException {
    Path file = worktree.resolve(path);
    if (Files.isSymbolicLink(file)) {
      return "link to " + Files.readSymbolicLink(file);
    }
    if (!Files.isRegularFile(file)) {
      return Files.exists(file) ? "folder" : "absent";
    }
    if (Files.size(file) <= LARGEST_TEXT
        && MARKER.matcher(Files.readString(file, ISO_8859_1)).find()) {
      return MARKED;
    }
    try (HashingSource hashing = HashingSource.sha256(Okio.source(file))) {
      Okio.buffer(hashing).readAll(Okio.blackhole());
      return hashing.hash().hex();
    }
  }

  private static boolean names(String summary, String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)")
        .matcher(summary)
        .find();
  }
}
