package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workspace as its agent found it. This is written down from just before the agent starts until
 * its work is saved, so that any runner can save that work after a kill.
 *
 * @param work the earlier work, made to the target's tip
 * @param commit what was checked out
 * @param branchHead where the task's branch stood
 * @param setupTree the tracked files after the setup
 * @param provided the raw paths of the untracked files and ignored folders that were there
 * @param stamps the {@link #stamp} of some of those files, which git does not ignore
 * @param forced the raw paths of the earlier work's files that git ignores
 * @param keep the kept caches that are no work even if git does not ignore them
 */
record StartingPoint(
    Change work,
    String commit,
    @Nullable String branchHead,
    String setupTree,
    Set<String> provided,
    Set<String> stamps,
    Set<String> forced,
    Globs keep) {

  /** More files than this are a whole folder that git should ignore. */
  private static final int MOST_STAMPS = 100;

  private static final String FILE = "start";
  private static final int LARGEST_STAMPED = 4 << 20;

  Commit base() {
    return work.base();
  }

  /** Whether the copy, the setup or a kept cache has put this path there. */
  boolean provides(String rawPath) {
    for (int slash = rawPath.indexOf('/'); slash >= 0; slash = rawPath.indexOf('/', slash + 1)) {
      if (provided.contains(rawPath.substring(0, slash + 1))) {
        return true;
      }
    }
    return provided.contains(rawPath)
        || provided.contains(rawPath + "/")
        || keep.matches(Git.decode(rawPath));
  }

  /** Looks at a workspace that has been set up, and may have been given files by that. */
  static StartingPoint of(
      Workspace workspace, Change earlier, String commit, TaskBranch branch, boolean hasProvided)
      throws IOException {
    List<Workspace.Entry> entries = hasProvided ? workspace.status() : List.of();
    List<Workspace.Entry> edits = entries.stream().filter(WorkReader::isTracked).toList();
    Set<String> stamps = new HashSet<>();
    for (Workspace.Entry entry : entries) {
      if (entry.state() == Workspace.State.NEW && stamps.size() < MOST_STAMPS) {
        stamps.add(stamp(workspace, entry));
      }
    }
    return new StartingPoint(
        earlier,
        commit,
        branch.head(),
        edits.isEmpty() ? earlier.tree() : workspace.writeTree(edits),
        entries.stream()
            .filter(entry -> !WorkReader.isTracked(entry))
            .map(Workspace.Entry::rawPath)
            .collect(toSet()),
        stamps,
        earlier.isEmpty()
            ? Set.of()
            : workspace.repository().stagedThoughIgnored(workspace.files()),
        certainCaches(workspace, earlier));
  }

  /** A name that matches deeper down, or a folder with tracked files, may well hold source. */
  private static Globs certainCaches(Workspace workspace, Change earlier) throws IOException {
    List<String> certain = new ArrayList<>();
    for (String pattern : workspace.keep().patterns()) {
      if (!pattern.startsWith("**") && !Trees.has(workspace.git(), earlier.tree(), pattern)) {
        certain.add(pattern);
      }
    }
    return new Globs(certain);
  }

  static @Nullable StartingPoint in(Workspace workspace) throws IOException {
    Properties record = Folders.properties(file(workspace.slot()));
    if (record.isEmpty()) {
      return null;
    }
    Function<String, List<String>> list =
        key -> Stream.of(record.getProperty(key).split("\0")).filter(s -> !s.isEmpty()).toList();
    Commit base = Commit.find(workspace.git(), record.getProperty("base"));
    if (base == null) {
      throw new Git.Failure("the commit that it started from is gone");
    }
    return new StartingPoint(
        new Change(
            base,
            record.getProperty("tree"),
            Conflicts.ofLines(list.apply("conflicts")),
            list.apply("editors")),
        record.getProperty("commit"),
        record.getProperty("branch"),
        record.getProperty("setup"),
        Set.copyOf(list.apply("provided")),
        Set.copyOf(list.apply("stamps")),
        Set.copyOf(list.apply("forced")),
        new Globs(list.apply("keep")));
  }

  /** Changes with a file's content. A large file is most likely the output of a build. */
  static String stamp(Workspace workspace, Workspace.Entry entry) throws IOException {
    Path file = workspace.folder().resolve(entry.path());
    boolean isSmall = Files.isRegularFile(file) && Files.size(file) < LARGEST_STAMPED;
    return (isSmall ? Arrays.hashCode(Files.readAllBytes(file)) : 0) + " " + entry.rawPath();
  }

  /** The record in a slot's folder, which differs for each attempt; empty if there is none. */
  static String textIn(Path slot) throws IOException {
    return Folders.text(slot.resolve(FILE));
  }

  static void copy(Path slot, Slot to) throws IOException {
    Files.copy(slot.resolve(FILE), file(to), StandardCopyOption.REPLACE_EXISTING);
  }

  static boolean isIn(Slot slot) {
    return Files.exists(file(slot));
  }

  void writeTo(Slot slot) throws IOException {
    Properties record = new Properties();
    record.putAll(
        Map.of("base", base().id(), "tree", work.tree(), "commit", commit, "setup", setupTree));
    if (branchHead != null) {
      record.setProperty("branch", branchHead);
    }
    Map.of(
            "conflicts",
            work.conflicts().lines(),
            "editors",
            work.editors(),
            "provided",
            provided,
            "stamps",
            stamps,
            "forced",
            forced,
            "keep",
            keep.patterns())
        .forEach((key, values) -> record.setProperty(key, String.join("\0", values)));
    Folders.write(file(slot), record);
  }

  static void clear(Slot slot) throws IOException {
    Files.deleteIfExists(file(slot));
  }

  private static Path file(Slot slot) {
    return slot.folder().resolve(FILE);
  }
}
