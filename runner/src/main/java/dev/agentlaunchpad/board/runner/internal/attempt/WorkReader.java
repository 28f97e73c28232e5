package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.Submodules;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Works out the change that an attempt has made, from its workspace. */
final class WorkReader {
  private static final int MOST_TIPS = 10;

  private final Workspace workspace;
  private final Git git;
  private final StartingPoint start;

  /** A commit of the agent's that has changed files which its work leaves as they were. */
  record Stranded(String id, String from, String to, List<String> paths) {}

  final List<Stranded> stranded = new ArrayList<>();

  /** The files that the agent wrote, and that git ignores or the setup made. */
  final List<String> ignored = new ArrayList<>();

  /** The files in which the agent's edits cannot be told from the setup's. */
  final Set<String> mixed = new TreeSet<>();

  WorkReader(Workspace workspace, StartingPoint start) {
    this.workspace = workspace;
    this.git = workspace.git();
    this.start = start;
  }

  /**
   * Also copies the agent's commits into the project.
   *
   * @param isAlreadyDone whether the agent says that nothing had to change
   */
  Change read(TaskBranch branch, boolean isAlreadyDone) throws IOException {
    Change earlier = start.work();
    String tree = filesNow();
    OwnRepository.History history =
        workspace.repository().export(start.commit(), branch.commitsPrefix());
    if (history == null) {
      return earlier.withTree(tree);
    }
    String head = history.head();
    boolean isBase = tree.equals(start.base().tree());
    Commit last = history.last() == null ? null : Commit.find(git, history.last());
    boolean showsNoChange = (isBase || tree.equals(earlier.tree())) && !isAlreadyDone;
    if (last != null && (history.isRebasing() || showsNoChange)) {
      branch.keep(Commit.create(git, tree, start.commit(), "Files at the end"));
      tree = withoutSetup(last.tree());
      head = last.id();
    } else if (isBase && !head.equals(start.commit())) {
      // Checking out the target is no way to take earlier work back.
      tree = earlier.tree();
      head = start.commit();
    }
    Change change = fromOlderCommit(earlier.withTree(tree), head);
    for (String tip : history.tips().stream().limit(MOST_TIPS).toList()) {
      noteIfStranded(tip, change);
    }
    return change;
  }

  /** The tree of the files that are work, whatever the agent has done with git. */
  String filesNow() throws IOException {
    return withoutSetup(files());
  }

  private void noteIfStranded(String commit, Change work) throws IOException {
    String earlier = start.work().tree();
    Set<String> changed =
        Trees.diff(git, earlier, work.tree()).stream().map(FileChange::rawPath).collect(toSet());
    Commit fork = Commit.mergeBase(git, start.commit(), commit);
    String from = fork == null ? earlier : fork.id();
    Predicate<FileChange> isCovered =
        file -> changed.contains(file.rawPath()) || start.provides(file.rawPath());
    String to = Trees.revert(git, from, commit, isCovered);
    List<String> paths = Trees.diff(git, from, to).stream().map(FileChange::path).toList();
    if (!paths.isEmpty()) {
      stranded.add(new Stranded(commit, from, to, paths));
    }
  }

  /** The files after a hook: what it has changed or staged, but no other file that it has left. */
  String afterHook() throws IOException {
    Set<String> staged = workspace.repository().staged(workspace.files());
    return workspace.writeTree(
        workspace.status().stream()
            .filter(
                entry ->
                    isTracked(entry)
                        || (staged.contains(entry.rawPath()) && !start.provides(entry.rawPath())))
            .toList());
  }

  /** A tree of the agent's, less what the copy, the setup and the kept caches have put there. */
  String withoutSetup(String tree) throws IOException {
    String earlier = start.work().tree();
    String own =
        start.provided().isEmpty() && start.keep().isEmpty()
            ? tree
            : Trees.revert(
                git, earlier, tree, file -> file.isAdded() && start.provides(file.rawPath()));
    if (start.setupTree().equals(earlier)) {
      return own;
    }
    String afterSetup = Commit.create(git, start.setupTree(), start.commit(), "Setup");
    Trees.Merge merge =
        Trees.merge(git, requireNonNull(Commit.find(git, afterSetup)), earlier, own);
    mixed.addAll(merge.conflicts());
    return Trees.revert(git, own, merge.tree(), file -> merge.conflicts().contains(file.path()));
  }

  static boolean isTracked(Workspace.Entry entry) {
    return entry.state() == Workspace.State.MODIFIED || entry.state() == Workspace.State.DELETED;
  }

  private String files() throws IOException {
    List<Workspace.Entry> work = new ArrayList<>();
    List<Workspace.Entry> leftOut = new ArrayList<>();
    for (Workspace.Entry entry : workspace.status()) {
      if (isTracked(entry)) {
        work.add(entry);
      } else if (!start.provides(entry.rawPath())) {
        if (entry.state() == Workspace.State.NEW) {
          if (!isMountPoint(entry)) {
            work.add(entry);
          }
        } else if (!workspace.keep().matches(entry.path())) {
          leftOut.add(entry);
        }
      } else if (entry.state() == Workspace.State.NEW
          && start.stamps().stream().anyMatch(stamp -> stamp.endsWith(" " + entry.rawPath()))
          && !start.stamps().contains(StartingPoint.stamp(workspace, entry))) {
        ignored.add(entry.path());
      }
    }
    for (Workspace.Entry entry : work) {
      if (entry.rawPath().endsWith("/")) {
        Submodules.checkIsDeclared(workspace, entry.path());
      }
    }
    work.replaceAll(
        entry -> new Workspace.Entry(entry.state(), entry.rawPath().replaceFirst("/$", "")));
    boolean hadWork = !start.work().isEmpty();
    Set<String> staged =
        leftOut.isEmpty() && !hadWork
            ? Set.of()
            : workspace.repository().stagedThoughIgnored(workspace.files());
    for (Workspace.Entry entry : leftOut) {
      String path = entry.rawPath();
      List<String> forced =
          staged.stream()
              .filter(file -> path.endsWith("/") ? file.startsWith(path) : file.equals(path))
              .filter(file -> Files.exists(workspace.folder().resolve(Git.decode(file))))
              .toList();
      forced.forEach(file -> work.add(new Workspace.Entry(Workspace.State.NEW, file)));
      if (forced.isEmpty() && !LeftOutFiles.isCache(entry.path())) {
        ignored.add(entry.path());
      }
    }
    String tree = workspace.writeTree(work);
    Submodules.checkHoldNoWork(workspace, tree);
    return hadWork ? withoutNewlyIgnored(tree, staged) : tree;
  }

  /**
   * A sandbox that is killed leaves empty, read-only files where it masked {@code .bashrc} and the
   * like.
   */
  private boolean isMountPoint(Workspace.Entry entry) throws IOException {
    if (!entry.rawPath().startsWith(".")) {
      return false;
    }
    Path file = workspace.folder().resolve(entry.path());
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.size(file) == 0
        && !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE);
  }

  /** Adding a file of the earlier work to {@code .gitignore} takes it out. */
  private String withoutNewlyIgnored(String tree, Set<String> staged) throws IOException {
    Set<String> dropped = new HashSet<>();
    for (FileChange file : Trees.diff(git, start.base().tree(), start.work().tree())) {
      if (file.isAdded()
          && staged.contains(file.rawPath())
          && !start.forced().contains(file.rawPath())) {
        dropped.add(file.rawPath());
      }
    }
    return Trees.revert(git, start.base().tree(), tree, file -> dropped.contains(file.rawPath()));
  }

  /**
   * An agent that has gone back in history, as by {@code reset --hard} or {@code bisect}, has files
   * without others' landed work. Its change is then counted from where it went.
   */
  private Change fromOlderCommit(Change change, String head) throws IOException {
    Commit base = start.base();
    Commit older = Commit.mergeBase(git, base.id(), head);
    if (older == null
        || older.id().equals(base.id())
        || distance(older, change) >= distance(base, change)) {
      return change;
    }
    return new Change(older, change.tree(), change.conflicts(), change.editors()).onto(git, base);
  }

  /** How many lines and files differ. */
  private long distance(Commit from, Change to) throws IOException {
    return Pattern.compile("\\d+")
        .matcher(git.run("diff-tree", "-r", "--shortstat", from.tree(), to.tree(), "--"))
        .results()
        .mapToLong(count -> Long.parseLong(count.group()))
        .sum();
  }
}
