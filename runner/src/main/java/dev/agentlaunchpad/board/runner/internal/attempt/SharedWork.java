package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.queue.Screening;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Lets saved work travel by hidden refs on the remote, so that runners in other clones can resume
 * and land it. Work that the screening objects to stays here.
 *
 * <p>A local ref for each task records what the remote was last known to have. A push succeeds only
 * from there, so a runner that wakes up late cannot replace later work.
 *
 * <p>A ref keeps its base alive, which a forced push may have dropped for a secret. So work whose
 * base is not on the target travels as a copy on the tip, or else not at all.
 */
@Singleton
public final class SharedWork {
  private static final String HIDDEN = "refs/taskboard/";
  private static final String KNOWN = "refs/taskboard-shared/";
  private static final String FETCHED = "refs/taskboard-fetched/";
  private static final String BRANCHES = "refs/heads/" + TaskBranch.PREFIX;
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

  /**
   * Pushes what could not be pushed before, takes dropped commits off the remote, and deletes the
   * refs of tasks that have landed.
   */
  public void sync(Git git, String agentId) throws IOException {
    if (!remote.isUsed()) {
      return;
    }
    boolean isFetched = remote.mirror(git, HIDDEN, FETCHED).isDone();
    Map<String, Ref> refs = Ref.list(git, HIDDEN, KNOWN, FETCHED);
    Set<String> landed = new TreeSet<>();
    for (Map.Entry<String, Ref> ref : refs.entrySet()) {
      String key = ref.getKey().split("/", -1)[2];
      Task task = landed.contains(key) ? null : taskOf(ref.getValue().commit(), key);
      Submission work = task == null ? null : task.submission();
      if (task != null && work != null && work.landedCommit() != null) {
        TaskBranch branch = TaskBranch.read(git, target, task);
        if (!branch.isEdited()) {
          branch.delete();
        }
        landed.add(key);
      } else if (task != null && isFetched && ref.getKey().equals(fetchedRef(key))) {
        rebuildIfDropped(git, task, key, requireNonNull(savedIn(ref.getValue())));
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
      Ref.update(
          git,
          landed.stream()
              .flatMap(key -> Stream.of("delete " + KNOWN + key, "delete " + fetchedRef(key)))
              .toList());
    }
    tellOfMissedCommits(git, agentId);
  }

  private void rebuildIfDropped(Git git, Task task, String key, SavedWork theirs)
      throws IOException {
    if (isOnTarget(git, theirs)) {
      return;
    }
    String id = theirs.commit().id();
    String copy = theirs.copyOnto(git, target.tip(git));
    if (copy == null) {
      if (!isSame(theirs, savedIn(Ref.find(git, KNOWN + key)))) {
        fetch(git, task, /* needsBranch= */ true);
      }
      Ref.update(git, List.of("update " + HIDDEN + key + "/withdrawn " + id));
      notices.warnOnce(
          "The saved work of %s conflicts with a forced push, so it leaves %s and stays in this clone."
              .formatted(task.id(), remote.name()));
    }
    remote.tryPush(git, requireNonNullElse(copy, ""), savedRef(key), id);
  }

  /** Another clone cannot see the commits that a person adds here, and may land without them. */
  private void tellOfMissedCommits(Git git, String agentId) throws IOException {
    for (Map.Entry<String, Ref> ref : Ref.list(git, BRANCHES).entrySet()) {
      Commit head = ref.getValue().commit();
      Task task = null;
      for (Commit commit :
          SavedWork.of(head) != null
              ? List.of(head)
              : Commit.log(git, head.id(), "--not", target.ref())) {
        task = task != null ? task : taskOf(commit, ref.getKey().substring(BRANCHES.length()));
      }
      Submission work = task == null ? null : task.submission();
      if (task != null && work != null && work.landedCommit() != null) {
        TaskBranch branch = TaskBranch.read(git, target, task);
        if (branch.hasMoreThan(work.landedCommit())) {
          String text =
              "%s has landed without commits by %s. They are on the branch %s in the clone of %s: cherry-pick them, or delete it."
                  .formatted(task.id(), head.author(), branch.name(), agentId);
          notices.warnOnce(text);
          if (!TaskHistory.of(board, task.id()).has(EventType.COMMENTED, text)) {
            board.worker(agentId).comment(task.id(), text);
          }
        }
      }
    }
  }

  private Remote.Result tryPush(Git git, String key) throws IOException {
    synchronized (lockOf(key)) {
      Map<String, Ref> refs = Ref.list(git, savedRef(key), KNOWN + key);
      SavedWork saved = savedIn(refs.get(savedRef(key)));
      SavedWork known = savedIn(refs.get(KNOWN + key));
      if (saved == null || isSame(saved, known)) {
        return NOTHING;
      }
      Remote.Result pushed = remote.mirror(git, HIDDEN, FETCHED);
      if (!pushed.isDone()) {
        return pushed;
      }
      SavedWork theirs = savedIn(Ref.find(git, fetchedRef(key)));
      String id = saved.commit().id();
      String commit = isOnTarget(git, saved) ? id : saved.copyOnto(git, target.tip(git));
      Change change = saved.change(git, saved.commit());
      if (commit == null
          || (theirs != null && !isSame(theirs, known) && !isSame(theirs, saved))
          // The markers of a conflict with a forced push quote what it has dropped.
          || (!change.conflicts().isEmpty() && (theirs == null || !isOnTarget(git, theirs)))
          || screening.findsMoreThanMarkers(
              git, change, Trees.diff(git, change.base().tree(), change.tree()))) {
        withheld.add(id);
        return NOTHING;
      }
      pushed =
          remote.tryPush(git, commit, savedRef(key), theirs == null ? "" : theirs.commit().id());
      if (pushed.isDone()) {
        git.ask("update-ref", KNOWN + key, id);
        withheld.remove(id);
      } else if (pushed.outcome() == Remote.Outcome.REFUSED) {
        withheld.add(id);
      }
      return pushed;
    }
  }

  private Remote.Result fetch(Git git, Task task, boolean needsBranch) throws IOException {
    String key = TaskBranch.keyOf(task, target);
    synchronized (lockOf(key)) {
      Ref before = Ref.find(git, KNOWN + key);
      Remote.Result fetched = remote.fetch(git, "+" + savedRef(key) + ":" + KNOWN + key);
      // Work that was taken off the remote is still known here.
      SavedWork theirs =
          fetched.outcome() != Remote.Outcome.ABSENT ? savedIn(Ref.find(git, KNOWN + key)) : null;
      if (theirs != null && !TaskBranch.read(git, target, task).adopt(theirs, needsBranch)) {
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

  private boolean isOnTarget(Git git, SavedWork work) throws IOException {
    return Commit.isAncestor(git, work.base(), target.ref());
  }

  private static boolean isSame(SavedWork one, @Nullable SavedWork other) {
    return other != null && one.original().equals(other.original());
  }

  private static @Nullable SavedWork savedIn(@Nullable Ref ref) {
    return ref == null ? null : SavedWork.of(ref.commit());
  }

  /** A job and the queue would otherwise take each other's push for another clone's. */
  private Object lockOf(String key) {
    return locks.computeIfAbsent(key, unused -> new Object());
  }

  /** Null if the ref is another board's, or another target's. */
  private @Nullable Task taskOf(Commit commit, String key) {
    SavedWork saved = SavedWork.of(commit);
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

  private static String fetchedRef(String key) {
    return FETCHED + key + "/saved";
  }

  private static String savedRef(String key) {
    return HIDDEN + key + "/saved";
  }
}
