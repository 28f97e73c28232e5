package dev.agentlaunchpad.board.runner.internal.git;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.process.LockFile;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A linked worktree of the runner's own. Between tasks it is detached, and keeps what git ignores.
 */
public final class Worktree {
  /** The ignored folder for prompts and results, which a sandbox lets its program write to. */
  private static final String EXCHANGE = ".taskboard-run";

  private final Repository repository;
  private final Git outside;
  private final Git git;
  private final Path folder;
  private final Consumer<String> warnings;

  public Worktree(Repository repository, Slot slot, Path folder, Consumer<String> warnings) {
    this.repository = repository;
    this.outside = repository.git(slot);
    this.git = outside.at(folder);
    this.folder = folder;
    this.warnings = warnings;
  }

  public Path folder() {
    return folder;
  }

  public Git git() {
    return git;
  }

  /** Makes it if it is missing. A folder that git no longer knows is kept elsewhere first. */
  public void ensure(Target target) throws IOException, InterruptedException {
    if (isIntact()) {
      return;
    }
    keepWhole();
    // Parallel calls race on git's own files.
    try (LockFile unused = LockFile.await(repository.runnerFolder(), "worktrees.lock")) {
      Path exclude = repository.common().resolve("info/exclude");
      if (!Folders.text(exclude).contains(EXCHANGE)) {
        Files.createDirectories(exclude.getParent());
        Files.writeString(
            exclude,
            "\n/" + EXCHANGE + "/\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }

      outside.run(
          // It would inherit a sparse checkout, and a check would see only a part of its commit.
          "-c",
          "core.sparseCheckout=false",
          "worktree",
          "add",
          "--quiet",
          "--detach",
          folder.toString(),
          target.tip(outside).commit());
    }
  }

  /** Makes it hold exactly this commit. Only for a worktree in which no agent works. */
  public void show(String commit) throws IOException {
    detachAt(commit);
    git.run("clean", "--quiet", "-ffd");
  }

  /**
   * A fresh ignored folder. It holds an empty repository, so that {@code git clean} passes it over.
   */
  public Path newExchange() throws IOException {
    Folders.delete(folder.resolve(EXCHANGE));
    Path parent = Files.createDirectory(folder.resolve(EXCHANGE));
    Files.writeString(parent.resolve(".gitignore"), "*\n");
    Path fresh =
        parent.resolve(Long.toString(System.nanoTime() & Long.MAX_VALUE, Character.MAX_RADIX));
    Files.createDirectories(fresh.resolve(".git/objects"));
    Files.createDirectories(fresh.resolve(".git/refs"));
    Files.writeString(fresh.resolve(".git/HEAD"), "ref: refs/heads/main\n");
    return fresh;
  }

  /** Clears what a killed git has left. Only when none of the slot's processes is running. */
  public void unjam() throws IOException {
    if (isIntact()) {
      for (String name :
          List.of(
              "index.lock",
              "HEAD.lock",
              "rebase-merge",
              "rebase-apply",
              "sequencer",
              "BISECT_LOG")) {
        Folders.delete(gitFolder().resolve(name));
      }
      Folders.delete(folder.resolve(EXCHANGE));
    }
  }

  /** Moves out what belongs to no task, such as files that only another branch ignores. */
  public void keepStrays() throws IOException {
    List<String> strays =
        git.paths(
            "ls-files",
            "-z",
            "--others",
            "--modified",
            "--exclude-standard",
            "--directory",
            "--no-empty-directory");
    if (strays.isEmpty()) {
      return;
    }
    Path kept = newKeptFolder();
    for (String path : strays) {
      if (Files.exists(folder.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(kept.resolve(path).getParent());
        Files.move(folder.resolve(path), kept.resolve(path));
      }
    }
    git.run("reset", "--quiet", "--hard");
    warnings.accept("Files that belong to no task were moved from " + folder + " to " + kept + ".");
  }

  /** Moves the whole folder out of the way, and gives its new place; null if there is none. */
  @Nullable Path keepWhole() throws IOException {
    Path kept = null;
    if (Files.exists(folder)) {
      kept = Files.move(folder, newKeptFolder().resolve("files"));
      if (Files.isRegularFile(kept.resolve(".git"))) {
        Files.delete(kept.resolve(".git"));
      }
      warnings.accept("Git could not use " + folder + ", so its files were moved to " + kept + ".");
    }
    // Frees the branch that it had. A prune would also take the worktrees of a disk that is away.
    outside.ask("worktree", "remove", "--force", "--force", folder.toString());
    return kept;
  }

  void detachAt(String commit) throws IOException {
    git.run("checkout", "--quiet", "--force", "--detach", commit);
  }

  public boolean isIntact() throws IOException {
    // Git locks a worktree while it makes it.
    return Files.isRegularFile(folder.resolve(".git"))
        && Files.exists(gitFolder().resolve("HEAD"))
        && !Folders.text(gitFolder().resolve("locked")).equals("initializing");
  }

  Path gitFolder() throws IOException {
    return folder.resolve(Folders.text(folder.resolve(".git")).replaceFirst("^gitdir: ", ""));
  }

  private Path newKeptFolder() throws IOException {
    return Files.createTempDirectory(
        Files.createDirectories(folder.resolveSibling("kept")), folder.getFileName() + "-");
  }
}
