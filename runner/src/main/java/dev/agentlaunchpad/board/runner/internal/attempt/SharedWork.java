package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.queue.Screening;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Lets saved work travel by hidden refs on the remote, so that runners in other clones can resume
 * and land it. Work that the screening objects to stays here.
 *
 * <p>A local ref for each task records what the remote was last known to have. A push succeeds only
 * from there, so a runner that wakes up late cannot replace later work.
 */
@Singleton
public final class SharedWork {
  private static final String HIDDEN = "refs/taskboard/";
  private static final String KNOWN = "refs/taskboard-shared/";
  private static final Remote.Result NOTHING = new Remote.Result(Remote.Outcome.DONE, "");

  private final Board board;
  private final Target target;
  private final Remote remote;
  private final Screening screening;
  private final Notices notices;

  private final Map<String, Object> locks = new ConcurrentHashMap<>();

  /** The saved commits that may not be pushed, or that the remote has not taken. */
  private final Set<String> withheld = ConcurrentHashMap.newKeySet();

  @Inject
  SharedWork(Board board, Target target, Remote remote, Screening screening, Notices notices) {
    this.board = board;
    this.target = target;
    this.remote = remote;
    this.screening = screening;
    this.notices = notices;
  }

  /** Brings in the target, and what another clone has saved for this task. Waits for the remote. */
  void beforeAttempt(Git git, Task task) throws IOException {
    if (remote.isUsed()) {
      remote.fetchTarget(git);
      // A task that has no target has never had an attempt.
      if (task.target() != null) {
        remote.await(() -> fetch(git, task, /* needsBranch= */ true));
      }
    }
  }

  /** Tries once to bring in a task's hand-in, and tells whether it is here now. */
  public boolean fetchHandIn(Git git, Task task) throws IOException {
    return remote.isUsed()
        && fetch(git, task, /* needsBranch= */ false).isDone()
        && TaskBranch.read(git, target, task).isSavedFor(requireNonNull(task.submission()));
  }

  /**
   * Saves this change in place of a task's handed-in work, and tries once to share it.
   *
   * @param hasLocalEdits whether it includes what a person has added to the task's branch here
   */
  public void replace(Git git, Task task, Change change, boolean hasLocalEdits) throws IOException {
    fetch(git, task, /* needsBranch= */ true);
    TaskBranch branch = TaskBranch.read(git, target, task);
    SavedWork last = branch.saved();
    SavedWork.Label label = SavedWork.Label.of(task);
    String message = last == null ? null : last.message();
    branch.save(
        change,
        new SavedWork.Label(
            task.id(), requireNonNullElse(message, label.message()), true, label.standsFor()),
        hasLocalEdits || last == null ? branch.head() : last.commit().id(),
        List.of());
    push(git, TaskBranch.keyOf(task, target));
  }

  /** Whether no other clone can have this commit. */
  public boolean isWithheld(String commit) {
    return withheld.contains(commit);
  }

  /**
   * Pushes what was saved under this key. It waits for the remote, since another clone would start
   * the task afresh once its lease has ended. After a stop, {@link #sync} tries again.
   */
  void push(Git git, String key) throws IOException {
    try {
      Remote.Result pushed = remote.isUsed() ? remote.await(() -> tryPush(git, key)) : NOTHING;
      if (pushed.outcome() == Remote.Outcome.REFUSED && notices.isNew(KNOWN)) {
        notices.say(
            Notice.Kind.WARNING,
            remote.name()
                + " takes no saved work, so other machines cannot go on with it: "
                + pushed.words());
      }
    } catch (HeldLease.Abandoned e) {
      // The work is safe in this clone, and the attempt still has to be settled.
    }
  }

  /** Pushes what could not be pushed before, and deletes the refs of tasks that have landed. */
  public void sync(Git git) throws IOException {
    if (!remote.isUsed()) {
      return;
    }
    Map<String, Ref> refs = Ref.list(git, HIDDEN, KNOWN);
    Set<String> landed = new TreeSet<>();
    for (Map.Entry<String, Ref> ref : refs.entrySet()) {
      String key = ref.getKey().split("/", -1)[2];
      Task task = landed.contains(key) ? null : taskOf(ref.getValue(), key);
      Submission work = task == null ? null : task.submission();
      if (task != null && work != null && work.landedCommit() != null) {
        TaskBranch branch = TaskBranch.read(git, target, task);
        if (!branch.isEdited()) {
          branch.delete();
        }
        landed.add(key);
      } else if (task != null
          && !task.status().isFinal()
          && ref.getKey().equals(savedRef(key))
          && !isWithheld(ref.getValue().commit().id())) {
        tryPush(git, key);
      }
    }
    if (!landed.isEmpty()
        && remote.delete(git, landed.stream().map(SharedWork::savedRef).toList()).outcome()
            != Remote.Outcome.ABSENT) {
      Ref.update(git, landed.stream().map(key -> "delete " + KNOWN + key).toList());
    }
  }

  private Remote.Result tryPush(Git git, String key) throws IOException {
    synchronized (lockOf(key)) {
      Map<String, Ref> refs = Ref.list(git, savedRef(key), KNOWN + key);
      Ref local = refs.get(savedRef(key));
      Ref known = refs.get(KNOWN + key);
      SavedWork saved = local == null ? null : SavedWork.of(local.commit());
      String before = known == null ? "" : known.commit().id();
      if (saved == null || saved.commit().id().equals(before)) {
        return NOTHING;
      }
      String commit = saved.commit().id();
      Change change = saved.change(git, saved.commit());
      List<FileChange> files = Trees.diff(git, change.base().tree(), change.tree());
      if (!wasPublished(git, saved.base()) || screening.findsMoreThanMarkers(git, change, files)) {
        withheld.add(commit);
        return NOTHING;
      }
      Remote.Result pushed = remote.tryPush(git, commit, savedRef(key), before);
      if (pushed.isDone()) {
        git.ask("update-ref", KNOWN + key, commit);
        withheld.remove(commit);
      } else if (pushed.outcome() != Remote.Outcome.ABSENT) {
        withheld.add(commit);
      }
      return pushed;
    }
  }

  private Remote.Result fetch(Git git, Task task, boolean needsBranch) throws IOException {
    String key = TaskBranch.keyOf(task, target);
    synchronized (lockOf(key)) {
      Ref before = Ref.find(git, KNOWN + key);
      Remote.Result fetched = remote.fetch(git, "+" + savedRef(key) + ":" + KNOWN + key);
      Ref theirs = fetched.isDone() ? Ref.find(git, KNOWN + key) : null;
      if (theirs != null
          && !TaskBranch.read(git, target, task).adopt(theirs.commit().id(), needsBranch)) {
        // Our work lacks theirs, and so must not be pushed over it.
        Ref.update(
            git,
            List.of(
                before == null
                    ? "delete " + KNOWN + key
                    : "update " + KNOWN + key + " " + before.commit().id()));
      }
      return fetched;
    }
  }

  /** A run that did not push may have begun the work on a commit that only the person has. */
  private boolean wasPublished(Git git, String base) throws IOException {
    return Commit.isAncestor(git, base, target.ref())
        || base.equals(target.lastOnTarget(git, base));
  }

  /** A job and the queue would otherwise take each other's push for another clone's. */
  private Object lockOf(String key) {
    return locks.computeIfAbsent(key, unused -> new Object());
  }

  /** Null if the ref is another board's, or another target's. */
  private @Nullable Task taskOf(Ref ref, String key) {
    SavedWork saved = SavedWork.of(ref.commit());
    String id = saved == null ? null : saved.taskId();
    try {
      Task task = id == null ? null : board.status(id);
      return task != null && TaskBranch.keyOf(task, target).equals(key) ? task : null;
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      return null;
    }
  }

  private static String savedRef(String key) {
    return HIDDEN + key + "/saved";
  }
}
