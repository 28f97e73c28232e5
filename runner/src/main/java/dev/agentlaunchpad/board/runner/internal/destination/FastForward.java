package dev.agentlaunchpad.board.runner.internal.destination;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves a branch that a person has checked out, and their files with it.
 *
 * <p>The files change while git holds the branch's lock at the expected commit. {@code git merge}
 * would also move a branch that was just reset, and so restore what the person had dropped. If the
 * change is cut short, as by a full disk, a record lets {@link #repair} put the files back.
 */
public record FastForward(Workspace workspace, Path checkout, String ref, String from, String to) {
  private static final String RECORD = "fast-forward";
  private static final String STAMP = "stamp/";
  private static final long PLENTY_OF_ROOM = 1L << 30;

  private static final String SCRIPT =
      """
      [ -p "$replies" ] || mkfifo "$replies" || exit
      exec 4>&1
      {
        exec 3<"$replies"
        printf 'start\\nupdate %s %s %s\\nprepare\\n' "$ref" "$to" "$from"
        read -r started <&3 && read -r locked <&3 &&
          [ "$("$@" symbolic-ref --quiet HEAD)" = "$ref" ] &&
          "$@" read-tree -m -u "$from" "$to" >&2 &&
          echo commit && read -r committed <&3 && echo moved >&4
      } | "$@" update-ref -m 'taskboard: land' --stdin >"$replies"
      """;

  /** Gives null, or why the branch did not move. */
  @Nullable String run(List<FileChange> changes) throws IOException {
    try {
      repair(workspace);
      String obstacle = obstacle(git(), checkout, changes);
      if (obstacle != null) {
        return obstacle;
      }
      Properties record = new Properties();
      record.putAll(Map.of("checkout", checkout.toString(), "ref", ref, "from", from, "to", to));
      changes.forEach(file -> record.setProperty(STAMP + file.path(), stamp(file.path())));
      Folders.write(record(workspace), record);
      Path replies = workspace.folder().resolveSibling(workspace.folder().getFileName() + ".fifo");
      Git.Answer moved =
          git()
              .with(Map.of("replies", replies.toString(), "ref", ref, "from", from, "to", to))
              .script("fast-forward", SCRIPT);
      if (moved.output().equals("moved")) {
        Files.delete(record(workspace));
        return null;
      }
      repair(workspace);
      // A file that was only touched passes for an edit until the index is refreshed.
      git().ask("update-index", "-q", "--ignore-submodules", "--refresh");
      return "in " + checkout + ", git says: " + moved.reason();
    } catch (IOException e) {
      return "the files in " + checkout + " cannot be changed: " + e.getMessage();
    }
  }

  /** Undoes what is left of this workspace's last fast-forward, unless that got through. */
  public static void repair(Workspace workspace) throws IOException {
    Properties record = Folders.properties(record(workspace));
    if (!record.isEmpty()) {
      new FastForward(
              workspace,
              Path.of(record.getProperty("checkout")),
              record.getProperty("ref"),
              record.getProperty("from"),
              record.getProperty("to"))
          .undo(record);
      Files.delete(record(workspace));
    }
  }

  private void undo(Properties record) throws IOException {
    List<String> touched =
        record.stringPropertyNames().stream()
            .filter(key -> key.startsWith(STAMP))
            .map(key -> key.substring(STAMP.length()))
            .filter(path -> !stamp(path).equals(record.getProperty(STAMP + path)))
            .toList();
    if (touched.isEmpty() || !Files.exists(checkout) || Commit.isAncestor(git(), to, ref)) {
      return;
    }
    // The index has changed too if only the branch could not be written.
    git().ask("read-tree", "-m", "-u", to, from);
    List<String> ours = new ArrayList<>();
    for (String path : touched) {
      if (holdsNoEdit(path)) {
        // All are deleted first, which makes room for the old ones.
        Files.deleteIfExists(checkout.resolve(path));
        ours.add(path);
      }
    }
    for (String path : ours) {
      if (git().ask("ls-files", "--error-unmatch", "--", ":(literal)" + path).isOk()) {
        git().run("checkout-index", "--force", "--", path);
      }
    }
  }

  /** Whether a file is missing, or holds only the start of what one of the two commits has. */
  private boolean holdsNoEdit(String path) throws IOException {
    Path file = checkout.resolve(path);
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || Files.size(file) == 0) {
      return !Files.isDirectory(file, NOFOLLOW_LINKS);
    }
    // A pipe needs no room on the disk.
    return git()
        .with(Map.of("file", file.toString(), "path", path, "size", Files.size(file) + ""))
        .script(
            "compare",
            "for commit in %s %s; do \"$@\" cat-file --filters \"$commit:$path\" | head -c \"$size\" | cmp -s - \"$file\" && exit; done"
                .formatted(to, from))
        .isOk();
  }

  /** Git itself sees to edits of tracked files, but it would overwrite an ignored one. */
  static @Nullable String obstacle(Git git, Path checkout, List<FileChange> changes)
      throws IOException {
    TreeSet<String> going = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    changes.stream().filter(FileChange::isDeleted).forEach(file -> going.add(file.path()));
    for (FileChange file : changes) {
      Path path = checkout.resolve(file.path());
      while (file.isAdded() && !Files.exists(path, NOFOLLOW_LINKS)) {
        path = requireNonNull(path.getParent());
      }
      String name = checkout.relativize(path).toString();
      boolean isFolder = Files.isDirectory(path, NOFOLLOW_LINKS);
      boolean makesWay =
          isFolder
              ? !name.equals(file.path())
                  || requireNonNullElse(going.ceiling(name + "/"), "").startsWith(name + "/")
              : going.contains(name);
      if (file.isAdded() && !makesWay) {
        return "in "
            + checkout
            + ", "
            + Names.oneLine(name)
            + " is in the way, and git does not track it.";
      }
    }
    long room = Files.getFileStore(checkout).getUsableSpace();
    boolean fits =
        room > PLENTY_OF_ROOM
            || room > Trees.sizes(git, changes).values().stream().mapToLong(size -> size).sum();
    return fits ? null : "the disk of " + checkout + " is full.";
  }

  private String stamp(String path) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(checkout.resolve(path), BasicFileAttributes.class, NOFOLLOW_LINKS);
      return file.size() + " " + file.lastModifiedTime() + " " + file.fileKey();
    } catch (IOException e) {
      return "absent";
    }
  }

  private Git git() {
    return workspace.git().at(checkout);
  }

  private static Path record(Workspace workspace) {
    return workspace.slot().folder().resolve(RECORD);
  }
}
