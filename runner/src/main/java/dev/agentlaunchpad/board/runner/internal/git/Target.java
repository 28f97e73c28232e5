package dev.agentlaunchpad.board.runner.internal.git;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The branch on which work lands. It only ever moves from a tip that was merged and checked. */
public final class Target {
  private final Repository repository;
  private final String branch;
  private final String label;

  /** A merge that no branch has yet, or with conflicts the files in question. */
  public record Merge(String tree, List<String> conflicts) {}

  private Target(Repository repository, String branch, String label) {
    this.repository = repository;
    this.branch = branch;
    this.label = label;
  }

  /** The branch named, or with null the current one. Refuses one that has no commit. */
  public static Target of(Repository repository, @Nullable String into) throws IOException {
    return repository.inquire(
        git -> {
          String current = git.run("branch", "--show-current");
          String branch = requireNonNullElse(into, current);
          if (branch.isEmpty()) {
            throw Checks.invalid(
                "HEAD is detached. Check out a branch, or name one with Builder.into.");
          }
          Tip tip = Tip.of(git, branch);
          if (tip == null) {
            throw Checks.invalid(
                branch.equals(current)
                    ? "The branch "
                        + branch
                        + " has no commit yet. Make one: git commit --allow-empty -m Start"
                    : "There is no branch "
                        + branch
                        + ". Check Builder.into, or make it: git branch "
                        + Wire.shellWord(branch));
          }
          return new Target(
              repository, branch, branch + " (repository " + identity(repository, git, tip) + ")");
        });
  }

  public String branch() {
    return branch;
  }

  /** How the board names it: the same in every clone, on any machine. */
  public String label() {
    return label;
  }

  public Tip tip(Git git) throws IOException {
    Tip tip = Tip.of(git, branch);
    if (tip == null) {
      throw new IOException("The branch " + branch + " is gone");
    }
    return tip;
  }

  /** The commit that has brought this hand-in to the target already, known by its trailers. */
  public Optional<String> landing(Git git, Tip tip, String handIn, List<String> trailers)
      throws IOException {
    for (String commit :
        git.paths(
            "log",
            "-z",
            "--no-show-signature",
            "--format=%H%n%B",
            "--fixed-strings",
            "--grep=" + handIn,
            handIn + ".." + tip.commit(),
            "--")) {
      String lastParagraph = commit.substring(commit.stripTrailing().lastIndexOf("\n\n") + 1);
      if (lastParagraph.lines().map(String::strip).toList().containsAll(trailers)) {
        return commit.lines().findFirst();
      }
    }
    return Optional.empty();
  }

  /** Merges in git's object store alone. Empty if the two have no history in common. */
  public Optional<Merge> merge(Git git, Tip tip, String handIn) throws IOException {
    Git.Answer merged =
        git.ask(
            "merge-tree",
            "--write-tree",
            "--name-only",
            "--no-messages",
            "-z",
            tip.commit(),
            handIn);
    List<String> lines = Git.split(merged.output());
    if (merged.errors().contains("unrelated histories")) {
      return Optional.empty();
    }
    if (lines.isEmpty()) {
      throw merged.failure();
    }
    List<String> conflicts = lines.subList(1, lines.size());
    // A conflict between two renames of a folder names no file.
    return Optional.of(
        new Merge(
            lines.get(0),
            !merged.isOk() && conflicts.isEmpty() ? List.of("a renamed folder") : conflicts));
  }

  public String commit(Git git, Merge merge, Tip tip, String handIn, String message)
      throws IOException {
    return git.commit(merge.tree(), List.of(tip.commit(), handIn), message);
  }

  /** The files that a merge changes and that match one of these globs, as a task's paths would. */
  public List<String> touched(Git git, Tip tip, Merge merge, List<String> globs)
      throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of("diff-tree", "-r", "-z", "--name-only", tip.tree(), merge.tree(), "--"));
    for (String glob : globs) {
      String plain = glob.replaceFirst("/+$", "");
      String pathspec =
          ":(top,glob,icase)"
              + (plain.contains("/") ? plain.replaceFirst("^\\.?/", "") : "**/" + plain);
      Collections.addAll(words, pathspec, pathspec + "/**");
    }
    return globs.isEmpty() ? List.of() : git.paths(words.toArray(String[]::new));
  }

  /** Moves the branch, unless it has left this tip. Gives null, or why it did not move. */
  public @Nullable String move(Git git, Tip from, String commit) throws IOException {
    Tip now = tip(git);
    if (!now.commit().equals(from.commit())) {
      return "it has moved";
    }
    if (isBeingRebased()) {
      return "it is being rebased";
    }
    if (now.checkout() == null) {
      Git.Answer moved =
          git.ask(
              "update-ref", "-m", "taskboard: land", "refs/heads/" + branch, commit, from.commit());
      return moved.isOk() ? null : moved.reason();
    }
    Git there = git.at(now.checkout());
    Git.Answer moved =
        there.ask(
            "merge",
            "--quiet",
            "--ff-only",
            "--no-overwrite-ignore",
            "--no-autostash",
            "--no-squash",
            "--no-verify-signatures",
            commit);
    if (moved.errors().contains("update_ref failed")) {
      // Someone committed after git had changed the files, which must not pass for their edits.
      there.ask("read-tree", "-m", "-u", commit, "HEAD");
    }
    if (!moved.isOk()) {
      return "in " + now.checkout() + ", git says: " + moved.reason();
    }
    // The checkout may have been switched to another branch at the last moment.
    return git.ask("merge-base", "--is-ancestor", commit, "refs/heads/" + branch).isOk()
        ? null
        : "it was not checked out after all";
  }

  /** Writes what a hand-in changes to this file, for a reviewer that cannot run git. */
  public Path writeDiff(Git git, Tip tip, String handIn, Path file) throws IOException {
    git.ask(
        "diff",
        "--no-color",
        "--no-ext-diff",
        "--output=" + file,
        tip.commit() + "..." + handIn,
        "--");
    return file;
  }

  public static boolean hasCommit(Git git, String hash) throws IOException {
    return git.ask("cat-file", "-e", hash + "^{commit}").isOk();
  }

  /** The branch looks checked out nowhere then, and an abort would undo a move. */
  private boolean isBeingRebased() throws IOException {
    List<Path> gitFolders = new ArrayList<>(Folders.list(repository.common().resolve("worktrees")));
    gitFolders.add(repository.common());
    for (Path folder : gitFolders) {
      for (String kind : List.of("rebase-merge", "rebase-apply")) {
        if (Folders.text(folder.resolve(kind).resolve("head-name"))
            .equals("refs/heads/" + branch)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The first commit. It is written down, since a shallow clone's moves with each fetch. */
  private static String identity(Repository repository, Git git, Tip tip) throws IOException {
    Path file = repository.runnerFolder().resolve("repository");
    if (Folders.text(file).isEmpty()) {
      Folders.write(
          file,
          git.run("rev-list", "--first-parent", "--max-parents=0", tip.commit(), "--")
              .substring(0, 12));
    }
    return Folders.text(file);
  }
}
