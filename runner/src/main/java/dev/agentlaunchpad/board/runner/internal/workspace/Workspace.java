package dev.agentlaunchpad.board.runner.internal.workspace;

import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder in which one program runs at a time, and the name under which its holder takes leases.
 *
 * <p>The runner reads and writes its files through the project's repository, with an index of its
 * own. So the project's content filters apply, and nothing that a program has done to the folder's
 * own repository has any say.
 */
public final class Workspace {
  /** The ignored folder for prompts and results, which a sandbox lets its program write to. */
  static final String EXCHANGE = ".taskboard-run";

  private final Slot slot;
  private final String agentId;
  private final Path folder;
  private final Map<String, String> variables;
  private final Globs keep;
  private final Git git;
  private final Git files;
  private final OwnRepository own;

  /** A file or an ignored folder that is not as the runner's index has it. */
  public record Entry(State state, String rawPath) {
    public String path() {
      return Git.decode(rawPath);
    }
  }

  public enum State {
    MODIFIED,
    DELETED,
    NEW,
    IGNORED
  }

  Workspace(
      Git git,
      String agentId,
      Path folder,
      Map<String, String> variables,
      Globs keep,
      Repository project,
      RepositoryTemplate template) {
    this.slot = git.slot();
    this.agentId = agentId;
    this.folder = folder;
    this.variables = variables;
    this.keep = keep;
    this.git = git;
    this.files =
        git.at(folder)
            .with(
                Map.of("GIT_DIR", project.common().toString(), "GIT_WORK_TREE", folder.toString()))
            .withIndex(index());
    this.own = new OwnRepository(folder.resolve(".git"), slot, git, template);
  }

  public Slot slot() {
    return slot;
  }

  public String agentId() {
    return agentId;
  }

  /** The name for a lease beside so many others, since an agent can hold only one. */
  public String agentId(int others) {
    return others == 0 ? agentId : agentId + "+" + others;
  }

  public boolean holds(Lease lease) {
    return lease.agentId().equals(agentId) || lease.agentId().startsWith(agentId + "+");
  }

  public Path folder() {
    return folder;
  }

  /** The variables that a program gets for running here. */
  public Map<String, String> variables() {
    return variables;
  }

  /** The caches that outlive a {@link #reset}. */
  public Globs keep() {
    return keep;
  }

  /** Git in the project. */
  public Git git() {
    return git;
  }

  /** Git in the project, but on this folder's files. */
  public Git files() {
    return files;
  }

  public OwnRepository repository() {
    return own;
  }

  /**
   * Makes it hold this tree and the kept caches, and nothing else.
   *
   * @param head the commit that its new repository has checked out
   */
  public void reset(String tree, OwnRepository.Head head) throws IOException {
    try {
      clean(tree);
    } catch (Git.Failure e) {
      // A program may have left folders read-only, and a power cut a damaged index.
      Folders.delete(folder);
      Files.deleteIfExists(index());
      clean(tree);
    }
    own.create(head, index());
  }

  /** Gives its files this tree, staged on top of the head, and leaves other files as they are. */
  public void stage(String tree, OwnRepository.Head head) throws IOException {
    files.run("read-tree", "--reset", "-u", tree);
    own.restart(head, index());
  }

  public List<Entry> status() throws IOException {
    removeStaleLock();
    List<Entry> entries = new ArrayList<>();
    for (String line :
        files
            .ask(
                "status",
                "--porcelain",
                "-z",
                "--no-renames",
                "--untracked-files=all",
                "--ignored=matching",
                "--ignore-submodules=dirty")
            .orThrow()
            .fields()) {
      // The first letter compares with the person's HEAD, which is of no interest.
      State state =
          switch (line.charAt(1)) {
            case ' ' -> null;
            case 'D' -> State.DELETED;
            case '?' -> State.NEW;
            case '!' -> State.IGNORED;
            default -> State.MODIFIED;
          };
      if (state != null && !line.startsWith(EXCHANGE + "/", 3)) {
        entries.add(new Entry(state, line.substring(3)));
      }
    }
    return entries;
  }

  /** Takes these entries into the runner's index, and gives its tree. */
  public String writeTree(List<Entry> entries) throws IOException {
    update(entries.stream().filter(entry -> entry.state() == State.DELETED), "--force-remove");
    update(entries.stream().filter(entry -> entry.state() != State.DELETED), "--add");
    return files.run("write-tree");
  }

  /** A fresh folder. It holds an empty repository, so that {@code git clean} passes it over. */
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

  /** The folder for files that git does not have, beside the workspaces. */
  public Path keptFolder() {
    return folder.resolveSibling("kept");
  }

  /** Moves the whole folder out of the way, and gives its new place. */
  public Path moveToKept() throws IOException {
    Path fresh =
        Files.createTempDirectory(
            Files.createDirectories(keptFolder()), folder.getFileName() + "-");
    Path kept = Files.move(folder, fresh.resolve("files"));
    Files.deleteIfExists(index());
    return kept;
  }

  private void clean(String tree) throws IOException {
    Files.createDirectories(folder);
    removeStaleLock();
    files.run("read-tree", "--reset", "-u", tree);
    List<String> words = new ArrayList<>(List.of("clean", "--quiet", "-ffdx"));
    keep.patterns().forEach(pattern -> words.add("--exclude=/" + pattern));
    files.ask(words).orThrow();
    for (String submodule : Submodules.in(this, tree).keySet()) {
      for (Path entry : Folders.list(folder.resolve(submodule))) {
        Folders.delete(entry);
      }
    }
  }

  private void update(Stream<Entry> entries, String how) throws IOException {
    String paths = entries.map(entry -> entry.rawPath() + "\0").collect(joining());
    if (!paths.isEmpty()) {
      files.feed(paths, "update-index", how, "--replace", "-z", "--stdin");
    }
  }

  /** Only the slot's holder uses this index, so a lock on it is a killed git's. */
  private void removeStaleLock() throws IOException {
    Files.deleteIfExists(slot.folder().resolve("index.lock"));
  }

  private Path index() {
    return slot.folder().resolve("index");
  }
}
