package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The repository that a workspace's programs see. It has its own refs, stash and configuration,
 * borrows the project's objects, and is made anew for each of them.
 */
public final class OwnRepository {
  private static final String POINTER = "taskboard-slot";

  private final Path folder;
  private final Slot slot;
  private final Git project;
  private final RepositoryTemplate template;

  /**
   * What a new repository has checked out.
   *
   * @param branch null for a detached HEAD
   * @param base where the target's branch stands
   */
  public record Head(@Nullable String branch, String commit, String target, String base) {}

  /**
   * What a program has done with git.
   *
   * @param head where HEAD ended; empty on a branch without a commit
   * @param last the last of its own commits that HEAD was on, or the one that it began to rebase
   * @param tips those of its own commits that are no other's parent
   */
  public record History(
      String head, @Nullable String last, boolean isRebasing, List<String> tips) {}

  OwnRepository(Path folder, Slot slot, Git project, RepositoryTemplate template) {
    this.folder = folder;
    this.slot = slot;
    this.project = project;
    this.template = template;
  }

  /** Lets the board tell that this folder is a workspace of the project, by two matching files. */
  public void register() throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      Files.deleteIfExists(folder);
    }
    Path pointer = Files.createDirectories(folder).resolve(POINTER);
    if (!Files.exists(pointer)) {
      Files.writeString(pointer, slot.folder() + "\n");
    }
  }

  public static boolean isRegistered(Path workspace, Slot slot) throws IOException {
    return Folders.text(workspace.resolve(".git").resolve(POINTER))
        .equals(slot.folder().toString());
  }

  void create(Head head, Path index) throws IOException {
    Folders.delete(folder);
    register();
    template.fill(folder, project);
    restart(head, index);
  }

  /** Puts HEAD, the index and the configuration back, and leaves what submodules keep here. */
  void restart(Head head, Path index) throws IOException {
    register();
    for (String name :
        List.of(
            "refs", "HEAD", "index", "index.lock", "MERGE_HEAD", "rebase-merge", "rebase-apply")) {
      Folders.delete(folder.resolve(name));
    }
    template.configure(folder);
    write("refs/heads/" + head.target(), head.base());
    if (head.branch() != null) {
      write("refs/heads/" + head.branch(), head.commit());
    }
    write("HEAD", head.branch() == null ? head.commit() : "ref: refs/heads/" + head.branch());
    // The index's time tells git which files may have changed in the moment that it was written.
    Files.copy(index, folder.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
  }

  /**
   * Copies every commit made here into the project, under refs that start with this prefix. Null if
   * no ref has moved.
   *
   * @param start the commit that was checked out at first
   */
  public @Nullable History export(String start, String prefix) throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Files.exists(folder.resolve("logs"))) {
      return null;
    }
    template.configure(folder);
    Git git = project.with(Map.of("GIT_DIR", folder.toString(), "GIT_NO_REPLACE_OBJECTS", "1"));
    Set<String> own = new LinkedHashSet<>();
    Set<String> parents = new HashSet<>();
    for (String line :
        git.run(
                "rev-list",
                "--parents",
                "--exclude=refs/tags/*",
                "--all",
                "--reflog",
                "--not",
                start)
            .lines()
            .toList()) {
      List<String> ids = List.of(line.split(" ", -1));
      own.add(ids.get(0));
      parents.addAll(ids.subList(1, ids.size()));
    }
    List<String> tips = own.stream().filter(id -> !parents.contains(id)).toList();
    if (!tips.isEmpty()) {
      fetch(tips.stream().map(id -> id + ":" + prefix + id).toList());
    }
    String rebased =
        Folders.text(folder.resolve("rebase-merge/orig-head"))
            + Folders.text(folder.resolve("rebase-apply/orig-head"));
    String last =
        git.ask("log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--")
            .output()
            .lines()
            .filter(line -> !line.matches("\\w+ (checkout|reset): .*"))
            .map(line -> line.substring(0, start.length()))
            .filter(own::contains)
            .findFirst()
            .orElse(null);
    return new History(
        git.ask("rev-parse", "--quiet", "--verify", "HEAD").output(),
        rebased.isEmpty() ? last : rebased,
        !rebased.isEmpty(),
        tips);
  }

  /** The raw paths of the files that are staged here although git ignores them. */
  public Set<String> stagedThoughIgnored(Git files) throws IOException {
    return Set.copyOf(
        files
            .withIndex(folder.resolve("index"))
            .ask("ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
            .fields());
  }

  /** The raw paths of all that is staged here. */
  public Set<String> staged(Git files) throws IOException {
    return Set.copyOf(files.withIndex(folder.resolve("index")).ask("ls-files", "-z").fields());
  }

  private void fetch(List<String> refspecs) throws IOException {
    project
        .configured("protocol.version=2", "protocol.file.allow=always", "fetch.fsckObjects=false")
        .feed(
            String.join("\n", refspecs) + "\n",
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-write-fetch-head",
            "--no-write-commit-graph",
            "--no-recurse-submodules",
            "--stdin",
            folder.toString());
  }

  private void write(String name, String line) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, line + "\n");
  }
}
