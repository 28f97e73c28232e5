package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.runner.Leftover;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import dev.agentlaunchpad.board.runner.internal.workspace.OwnRepository;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Removes idle workspaces and what finished tasks have left. It is safe beside a live run. */
public final class Cleanup {
  private static final String BRANCHES = "refs/heads/" + TaskBranch.PREFIX;
  private static final String HIDDEN = "refs/taskboard/";

  private final Repository repository;
  private final Git git;
  private final List<Leftover> found = new ArrayList<>();

  /** Takes the git of a scratch slot. */
  public Cleanup(Repository repository, Git git) {
    this.repository = repository;
    this.git = git;
  }

  public List<Leftover> run(Board board) throws IOException {
    Map<String, Task> tasks = new HashMap<>();
    for (Task task : board.queries().outlines(TaskFilter.builder().build())) {
      tasks.put(CurrentWork.keyOf(task), task);
    }
    Map<String, Map<String, Ref>> refs = new TreeMap<>();
    Ref.list(git, BRANCHES, HIDDEN)
        .forEach(
            (name, ref) ->
                refs.computeIfAbsent(keyIn(name), key -> new HashMap<>()).put(name, ref));
    Set<Path> kept = new TreeSet<>();
    for (Path slot : Workspaces.slotFolders(repository)) {
      Path folder = Workspaces.folderOf(slot);
      if (folder != null) {
        kept.add(folder.resolveSibling("kept"));
        removeWorkspace(slot, folder);
      }
    }
    Map<String, List<Path>> copies = new HashMap<>();
    for (Path entry : kept.stream().flatMap(folder -> Folders.list(folder).stream()).toList()) {
      if (!entry.endsWith("left-out")) {
        found.add(new Leftover(entry.toString(), "it holds files that git could not commit"));
        continue;
      }
      for (Path folder : Folders.list(entry)) {
        String key = String.valueOf(folder.getFileName());
        copies.computeIfAbsent(key, unused -> new ArrayList<>()).add(folder);
        refs.putIfAbsent(key, Map.of());
      }
    }
    Map<String, String> reasons = new HashMap<>();
    List<String> finished = new ArrayList<>();
    for (Map.Entry<String, Map<String, Ref>> own : refs.entrySet()) {
      String key = own.getKey();
      String reason = objection(key, tasks.get(key), own.getValue());
      if (reason == null) {
        finished.add(key);
      } else {
        reasons.put(key, reason);
      }
    }
    deleteRefs(finished, refs, reasons);
    for (Map.Entry<String, Map<String, Ref>> own : refs.entrySet()) {
      String key = own.getKey();
      settle(key, reasons.get(key), own.getValue(), copies.getOrDefault(key, List.of()));
    }
    return List.copyOf(found);
  }

  private static String keyIn(String ref) {
    return ref.substring((ref.startsWith(HIDDEN) ? HIDDEN : BRANCHES).length()).split("/", -1)[0];
  }

  /** The slot's lock keeps every run out meanwhile. */
  private void removeWorkspace(Path slotFolder, Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    try (Slot slot = Slot.tryTake(slotFolder)) {
      String reason = null;
      if (slot == null) {
        reason = "a run is using it";
      } else if (Workspaces.awaitsRecovery(slot) || Attempt.in(slotFolder) != null) {
        reason = "its run was killed, and the next run saves its work";
      } else if (!OwnRepository.isRegistered(folder, slot)) {
        // A copy of a project has slots that name the original's workspaces.
        reason = "nothing in it shows that it is this repository's";
      } else {
        Files.deleteIfExists(slotFolder.resolve("index"));
        Folders.delete(folder);
      }
      found.add(new Leftover(folder.toString(), reason));
    }
  }

  /**
   * One git deletes all or none, so halving finds the tasks whose refs are locked or have moved.
   */
  private void deleteRefs(
      List<String> keys, Map<String, Map<String, Ref>> refs, Map<String, String> reasons)
      throws IOException {
    List<String> updates = new ArrayList<>();
    for (String key : keys) {
      refs.getOrDefault(key, Map.of())
          .forEach((name, ref) -> updates.add("delete " + name + " " + ref.commit().id()));
    }
    try {
      if (!updates.isEmpty()) {
        Ref.update(git, updates);
      }
    } catch (Git.Failure e) {
      if (keys.size() == 1) {
        reasons.put(keys.get(0), String.valueOf(e.getMessage()));
      } else {
        deleteRefs(keys.subList(0, keys.size() / 2), refs, reasons);
        deleteRefs(keys.subList(keys.size() / 2, keys.size()), refs, reasons);
      }
    }
  }

  private void settle(String key, @Nullable String reason, Map<String, Ref> refs, List<Path> copies)
      throws IOException {
    if (refs.containsKey(BRANCHES + key)) {
      found.add(new Leftover(TaskBranch.PREFIX + key, reason));
    }
    if (refs.keySet().stream().anyMatch(name -> name.startsWith(HIDDEN))) {
      found.add(new Leftover(HIDDEN + key, reason));
    }
    for (Path folder : copies) {
      if (reason == null) {
        Folders.delete(folder);
      }
      found.add(new Leftover(folder.toString(), reason));
    }
  }

  /** Why what a task has left has to stay; null if it may go. */
  private @Nullable String objection(String key, @Nullable Task task, Map<String, Ref> refs)
      throws IOException {
    if (task == null) {
      return "it belongs to no task of this board";
    }
    if (!task.status().isFinal()) {
      return task.id() + " is not finished";
    }
    if (CurrentWork.slotOf(repository, task) != null) {
      return "an attempt at " + task.id() + " has yet to be saved";
    }
    Ref branch = refs.get(BRANCHES + key);
    if (branch == null) {
      return null;
    }
    if (branch.checkout() != null || repository.isBeingRebased(BRANCHES + key)) {
      return "the branch is checked out";
    }
    Commit head = branch.commit();
    Submission work = task.submission();
    String landed = work == null ? null : work.landedCommit();
    // An amended commit keeps its trailers, so only these two ids show that it is the runner's.
    Ref last = refs.get(HIDDEN + key + "/saved");
    boolean isHandIn = work != null && head.id().equals(work.commitHash());
    SavedWork saved = SavedWork.of(head);
    String reason;
    if (saved == null
        || !(isHandIn || (last != null && last.commit().id().equals(head.id())))
        || (landed == null && saved.hasEditors())) {
      reason = "the branch has a person's commits that never landed";
    } else if (task.status() == Status.SUBMITTED
        && work != null
        && landed == null
        && saved.standsFor(String.valueOf(work.commitHash()))) {
      reason = "its accepted work is not on the target";
    } else {
      return null;
    }
    // This comes last, since it alone starts git.
    return holds(landed, head) || holds("refs/heads/" + CurrentWork.targetOf(task), head)
        ? null
        : reason;
  }

  /** Whether merging the branch into this commit would change nothing. */
  private boolean holds(@Nullable String revision, Commit head) throws IOException {
    Commit commit = revision == null ? null : Commit.find(git, revision);
    return commit != null
        && git.ask("merge-tree", "--write-tree", commit.id(), head.id())
            .output()
            .equals(commit.tree());
  }
}
