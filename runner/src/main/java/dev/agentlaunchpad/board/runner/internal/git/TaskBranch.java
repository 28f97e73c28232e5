package dev.agentlaunchpad.board.runner.internal.git;

import dev.agentlaunchpad.board.runner.internal.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The branch that holds a task's work from one attempt to the next, until it has landed. */
public final class TaskBranch {
  /** Starts the stamp of a file that git tracks. */
  private static final String TRACKED = "tracked ";

  private final Repository repository;
  private final Worktree worktree;
  private final Git git;
  private final String name;

  /** The branch after a save, and whether that had to make a commit. */
  public record Saved(String commit, String tree, boolean isNew) {}

  /** Someone has the branch checked out, and it must not move under them. */
  public static final class InUse extends IOException {
    private static final long serialVersionUID = 1L;

    InUse(String name, Path checkout) {
      super(name + " is checked out in " + checkout + ". Switch to another branch there.");
    }
  }

  public TaskBranch(Repository repository, Worktree worktree, String name) {
    this.repository = repository;
    this.worktree = worktree;
    this.git = worktree.git();
    this.name = name;
  }

  public Conflicts conflicts() {
    return new Conflicts(
        repository.runnerFolder().resolve("conflicts").resolve(name), worktree.folder());
  }

  /**
   * Checks it out with the target merged in, and tells whether it had work already. A merge that
   * conflicts is left under way.
   */
  public boolean begin(Target target, Tip base) throws IOException {
    Git.Answer made =
        git.ask("checkout", "--quiet", "--force", "--no-track", "-b", name, base.commit());
    boolean isNew = made.isOk();
    if (!isNew) {
      Tip tip = Tip.of(git, name);
      if (tip == null) {
        throw made.failure();
      }
      Path checkout = tip.checkout();
      if (checkout != null && !Files.isSameFile(checkout, worktree.folder())) {
        throw new InUse(name, checkout);
      }
      git.run("checkout", "--quiet", "--force", name, "--");
    }
    worktree.keepStrays();
    if (isNew) {
      conflicts().forget();
      return false;
    }
    List<String> conflicted = List.of();
    Git.Answer merged =
        git.ask(
            "merge",
            "--quiet",
            "--ff",
            "--commit",
            "--no-squash",
            "--no-gpg-sign",
            "--no-verify-signatures",
            "--message",
            "Merge " + target.branch(),
            base.commit());
    if (!merged.isOk()) {
      conflicted = git.paths("diff", "-z", "--name-only", "--diff-filter=U");
      if (!Files.exists(worktree.gitFolder().resolve("MERGE_HEAD"))) {
        throw merged.failure();
      }
    }
    conflicts().add(conflicted);
    return true;
  }

  /**
   * The files that are new or changed, and neither ignored nor in conflict, each with a stamp that
   * changes when it is written.
   */
  public Map<String, String> changes() throws IOException {
    Map<String, String> stamps = new HashMap<>();
    for (String path : git.paths("ls-files", "-z", "--others", "--exclude-standard")) {
      stamps.put(path, stamp(path));
    }
    for (String path : git.paths("diff", "-0", "-z", "--name-only", "--diff-filter=MD")) {
      stamps.put(path, TRACKED + stamp(path));
    }
    return stamps;
  }

  /**
   * Commits whatever is in the worktree to this branch, even if the agent has switched to another,
   * and detaches. Safe to repeat after a kill. If git cannot take the files, they are moved to a
   * safe place, which the failure names.
   *
   * @param notWork files from {@link #changes}, which are left out unless they have changed
   */
  public Saved save(String message, Map<String, String> notWork) throws IOException {
    try {
      worktree.unjam();
      Path refLock = repository.common().resolve("refs/heads/" + name + ".lock");
      // With reftable, refs/heads is no folder, and even deleteIfExists would fail.
      if (Files.exists(refLock)) {
        Files.delete(refLock);
      }
      for (Map.Entry<String, String> file : notWork.entrySet()) {
        String stamp = stamp(file.getKey());
        if (file.getValue().equals(stamp)) {
          Folders.delete(worktree.folder().resolve(file.getKey()));
        } else if (file.getValue().equals(TRACKED + stamp)) {
          // Fails, harmlessly, if the agent has had git forget the file.
          git.ask("checkout-index", "--force", "--", file.getKey());
        }
      }
      return commit(message);
    } catch (IOException e) {
      Path kept = worktree.keepWhole();
      throw new Git.Failure(
          "The work could not be committed ("
              + e.getMessage()
              + ")."
              + (kept == null ? "" : " Its files are in " + kept + "."));
    }
  }

  /** Leaves a branch on which no program has started. */
  public void abandon() throws IOException {
    if (worktree.isIntact()) {
      worktree.unjam();
      git.run("reset", "--quiet", "--hard");
      worktree.detachAt("HEAD");
    } else {
      worktree.keepWhole();
    }
  }

  public boolean hasTree(String commit, String tree) throws IOException {
    return git.ask("rev-parse", "--verify", commit + "^{tree}").output().equals(tree);
  }

  /** Deletes it if it has just the files of this commit, and nobody has it checked out. */
  public void deleteIfSameAs(String commit) throws IOException {
    Tip tip = Tip.of(git, name);
    if (tip != null
        && tip.checkout() == null
        && (tip.commit().equals(commit) || hasTree(commit, tip.tree()))) {
      git.ask("update-ref", "-d", "refs/heads/" + name, tip.commit());
      conflicts().forget();
    }
  }

  private Saved commit(String message) throws IOException {
    if (!worktree.isIntact()) {
      throw new IOException("the worktree has lost its .git file");
    }
    git.run("add", "--all");
    String tree = git.run("write-tree");
    InnerRepositories.checkHoldNoWork(worktree, tree);
    List<String> head = git.run("rev-parse", "HEAD", "HEAD^{tree}").lines().toList();
    List<String> parents = new ArrayList<>(List.of(head.get(0)));
    Folders.text(worktree.gitFolder().resolve("MERGE_HEAD")).lines().forEach(parents::add);
    boolean hasNews = parents.size() > 1 || !tree.equals(head.get(1));
    String commit = hasNews ? git.commit(tree, parents, message) : head.get(0);
    git.run("update-ref", "--create-reflog", "-m", "taskboard: save", "refs/heads/" + name, commit);
    worktree.detachAt(commit);
    return new Saved(commit, tree, hasNews);
  }

  private String stamp(String path) {
    File file = worktree.folder().resolve(path).toFile();
    return file.length() + " " + file.lastModified();
  }
}
