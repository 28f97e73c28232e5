package dev.agentlaunchpad.board.runner.internal.git;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares, edits and merges trees in git's object store alone. */
public final class Trees {
  private Trees() {}

  /** A merged tree, in which the files in conflict have markers if they can. */
  public record Merge(String tree, List<String> conflicts) {}

  public static List<FileChange> diff(Git git, String from, String to) throws IOException {
    if (from.equals(to)) {
      return List.of();
    }
    List<String> fields =
        git.ask("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to, "--")
            .orThrow()
            .fields();
    List<FileChange> changes = new ArrayList<>();
    for (int i = 0; i < fields.size(); i += 2) {
      String[] words = fields.get(i).substring(1).split(" ", -1);
      changes.add(new FileChange(fields.get(i + 1), words[0], words[1], words[2], words[3]));
    }
    return changes;
  }

  /** The tree {@code to}, but with the chosen files as {@code from} has them. */
  public static String revert(Git git, String from, String to, Predicate<FileChange> chosen)
      throws IOException {
    StringBuilder entries = new StringBuilder();
    for (FileChange file : diff(git, from, to)) {
      if (chosen.test(file)) {
        entries.append(file.oldMode() + " " + file.oldBlob() + "\t" + file.rawPath() + "\0");
      }
    }
    if (entries.isEmpty()) {
      return to;
    }
    Git scratch = git.withScratchIndex();
    scratch.run("read-tree", to);
    scratch.feed(entries.toString(), "update-index", "-z", "--replace", "--index-info");
    return scratch.run("write-tree");
  }

  /**
   * Merges two trees three ways from exactly this base. History has no say, since it would bring
   * back what an amend has taken out of the target.
   */
  public static Merge merge(Git git, Commit base, String ours, String theirs) throws IOException {
    return merge(git, base, ours, theirs, null);
  }

  /** The same, given a commit that has their tree and the base as its parent. */
  public static Merge merge(
      Git git, Commit base, String ours, String theirs, @Nullable String theirCommit)
      throws IOException {
    if (ours.equals(base.tree()) || ours.equals(theirs)) {
      return new Merge(theirs, List.of());
    }
    if (theirs.equals(base.tree())) {
      return new Merge(ours, List.of());
    }
    // Before git 2.40, merge-tree takes a base only as the parent of both sides.
    Git unsynced = git.configured("core.fsync=none");
    Git.Answer merged =
        git.ask(
            "merge-tree",
            "--write-tree",
            "--name-only",
            "--no-messages",
            "-z",
            Commit.create(unsynced, ours, base.id(), "Ours"),
            theirCommit != null
                ? theirCommit
                : Commit.create(unsynced, theirs, base.id(), "Theirs"));
    List<String> fields = merged.fields().stream().map(Git::decode).distinct().toList();
    if (fields.isEmpty()) {
      merged.orThrow();
    }
    List<String> conflicts = fields.subList(1, fields.size());
    // A conflict between two renames of a folder names no file.
    return new Merge(
        fields.get(0),
        !merged.isOk() && conflicts.isEmpty() ? List.of("a renamed folder") : conflicts);
  }

  /** The size in bytes of what each of these changes leaves, by its blob. */
  public static Map<String, Long> sizes(Git git, List<FileChange> changes) throws IOException {
    String blobs =
        changes.stream()
            .filter(file -> !file.isDeleted() && !file.isSubmodule())
            .map(file -> file.newBlob() + "\n")
            .collect(joining());
    Map<String, Long> sizes = new HashMap<>();
    for (String line : git.feed(blobs, "cat-file", "--batch-check").output().lines().toList()) {
      String[] words = line.split(" ", -1);
      sizes.put(words[0], words.length == 3 ? Long.parseLong(words[2]) : 0);
    }
    return sizes;
  }

  /** The text of a file in a tree; empty if there is none. */
  public static String read(Git git, String tree, String path) throws IOException {
    Git.Answer file = git.ask("cat-file", "blob", tree + ":" + path);
    return file.isOk() ? file.output() : "";
  }

  public static boolean has(Git git, String tree, String path) throws IOException {
    return git.ask("cat-file", "-e", tree + ":" + path).isOk();
  }
}
