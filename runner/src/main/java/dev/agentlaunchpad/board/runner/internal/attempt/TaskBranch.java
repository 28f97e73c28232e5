package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task's refs in the project, as they stood when they were read.
 *
 * <p>The branch is for people, who may add commits to it or delete it. Hidden refs keep from git's
 * garbage collection the last save, an attempt's start and every other commit made for the task.
 */
public final class TaskBranch {
  static final String PREFIX = "taskboard-task/";

  private final Git git;
  private final Target target;
  private final String key;
  private final Map<String, Ref> refs;
  private final @Nullable Ref targetRef;

  private TaskBranch(Git git, Target target, String key) throws IOException {
    this.git = git;
    this.target = target;
    this.key = key;
    this.refs = Ref.list(git, branchRef(), hidden(""), target.ref());
    this.targetRef = refs.remove(target.ref());
  }

  public static TaskBranch read(Git git, Target target, Task task) throws IOException {
    return new TaskBranch(git, target, keyOf(task, target));
  }

  static TaskBranch read(Git git, Target target, Attempt attempt) throws IOException {
    return new TaskBranch(git, target, attempt.key());
  }

  /** Names the target too, since the branch has that target's commits. */
  public static String keyOf(Task task, Target target) {
    return Names.of(task, target.branch());
  }

  /** Where the target stood. One look serves for both, since starting git is what takes time. */
  public Ref target() throws IOException {
    return target.existing(targetRef);
  }

  public Commit targetTip() throws IOException {
    return target().commit();
  }

  public String name() {
    return PREFIX + key;
  }

  /** Null if there is no such branch. */
  public @Nullable String head() {
    Ref branch = refs.get(branchRef());
    return branch == null ? null : branch.commit().id();
  }

  /** The work tree in which someone has the branch checked out. */
  @Nullable Path checkout() {
    Ref branch = refs.get(branchRef());
    return branch == null ? null : branch.checkout();
  }

  public @Nullable SavedWork saved() {
    Ref saved = refs.get(hidden("saved"));
    return saved == null ? null : SavedWork.of(saved.commit());
  }

  /** What the names of the refs that keep other commits start with. */
  String commitsPrefix() {
    return hidden("commits/");
  }

  /** The work so far, with what people have added; null if there is none. */
  @Nullable Change work(Commit tip) throws IOException {
    Ref branch = refs.get(branchRef());
    SavedWork saved = saved();
    if (branch == null) {
      return null;
    }
    Commit head = branch.commit();
    if (saved == null) {
      return sinceFork(head, tip);
    }
    Change change = saved.change(git, tip);
    String known = requireNonNullElse(saved.branchAt(), saved.commit().id());
    if (head.id().equals(known)) {
      return change;
    }
    change = change.editedBy(authors(head, known, saved.base(), tip.id()));
    if (saved.branchAt() != null) {
      Commit from = requireNonNullElse(Commit.find(git, known), change.base());
      return change.after(git, Trees.merge(git, from, change.tree(), head.tree()), change.base());
    }
    // A person may have merged the target into the branch, or rebased it.
    Commit fork = target.forkPoint(git, tip, head.id());
    boolean keepsBase =
        fork == null
            || (Commit.isAncestor(git, saved.base(), head.id())
                && !Commit.isAncestor(git, saved.base(), fork.id()));
    return new Change(
        keepsBase ? change.base() : requireNonNull(fork),
        head.tree(),
        change.conflicts().leftIn(git, head.tree(), ""),
        change.editors());
  }

  /** Whether this hand-in came from the attempt that was saved last. */
  public boolean isSavedFor(Submission work) {
    SavedWork saved = saved();
    return saved != null && saved.standsFor(requireNonNull(work.commitHash()));
  }

  /** What a hand-in stands for; null if it has no history in common with the target. */
  public @Nullable Change handedIn(Submission work, Commit commit, Commit tip) throws IOException {
    String head = head();
    if (isSavedFor(work)) {
      return head != null ? work(tip) : requireNonNull(saved()).change(git, tip);
    }
    if (head != null && saved() == null && Commit.isAncestor(git, commit.id(), head)) {
      Commit last = requireNonNull(refs.get(branchRef())).commit();
      Change change = sinceFork(last, tip);
      return change == null ? null : change.editedBy(authors(last, commit.id(), tip.id()));
    }
    return sinceFork(commit, tip);
  }

  /** Whether a person has moved the branch since the work was saved. */
  boolean isEdited() {
    SavedWork saved = saved();
    return head() != null && (saved == null || !saved.commit().id().equals(head()));
  }

  /**
   * Takes work from another clone as the last save, unless it is older or a person has edited ours.
   * Tells whether this clone has that work now.
   */
  boolean adopt(SavedWork theirs, boolean needsBranch) throws IOException {
    SavedWork last = saved();
    if (refs.containsKey(commitsPrefix() + theirs.original())) {
      return true;
    }
    String commit =
        (last != null && last.original().equals(theirs.original()) ? last : theirs).commit().id();
    if (isEdited() || checkout() != null) {
      return last != null && last.commit().id().equals(commit);
    }
    String head = head();
    List<String> updates = new ArrayList<>(List.of("update " + hidden("saved") + " " + commit));
    if (last != null && !last.commit().id().equals(commit)) {
      updates.add("update " + commitsPrefix() + last.original() + " " + last.commit().id());
    }
    if (needsBranch || head != null) {
      updates.add("update " + branchRef() + " " + commit + " " + requireNonNullElse(head, ""));
    }
    Ref.update(git, updates);
    return true;
  }

  void pinStart(String commit) throws IOException {
    Ref.update(git, List.of("update " + hidden("start") + " " + commit));
  }

  void keep(String commit) throws IOException {
    Ref.update(git, List.of("update " + commitsPrefix() + commit + " " + commit));
  }

  /**
   * Stores an attempt's work, and gives its commit; null if it changes nothing. The branch is left
   * alone if a person has moved it or checked it out meanwhile.
   *
   * @param headAtStart where the branch stood when the attempt began
   */
  @Nullable String save(
      Change change, SavedWork.Label label, @Nullable String headAtStart, List<String> ignored)
      throws IOException {
    String head = head();
    SavedWork last = saved();
    boolean isOurs =
        head == null
            || (checkout() == null
                && (head.equals(headAtStart) || (last != null && head.equals(last.commit().id()))));
    String branchAt = isOurs ? null : requireNonNullElse(headAtStart, change.base().id());
    String commit =
        change.isEmpty() && isOurs ? null : SavedWork.create(git, change, label, branchAt, ignored);

    List<String> updates = new ArrayList<>(List.of("delete " + hidden("start")));
    Stream.of(head, last == null ? null : last.commit().id())
        .filter(Objects::nonNull)
        .distinct()
        .forEach(earlier -> updates.add("update " + commitsPrefix() + earlier + " " + earlier));
    if (commit != null) {
      updates.add("update " + hidden("saved") + " " + commit);
    } else {
      updates.add("delete " + hidden("saved"));
    }
    if (isOurs && commit != null) {
      updates.add("update " + branchRef() + " " + commit + " " + requireNonNullElse(head, ""));
    } else if (isOurs && head != null) {
      updates.add("delete " + branchRef() + " " + head);
    }
    Ref.update(git, updates);
    return change.isEmpty() ? null : commit;
  }

  void unpinStart() throws IOException {
    Ref.update(git, List.of("delete " + hidden("start")));
  }

  /** Whether a person's commits on the branch make changes that this landing lacks. */
  public boolean hasMoreThan(String landing) throws IOException {
    Commit landed = isEdited() ? Commit.find(git, landing) : null;
    if (landed == null) {
      return false;
    }
    Change work = work(landed);
    Change rest = work == null ? null : work.onto(git, landed);
    return rest == null || !rest.isEmpty() || !rest.conflicts().isEmpty();
  }

  /** After the task has landed. A branch that is checked out, or has moved since, stays. */
  public void delete() throws IOException {
    List<String> updates = new ArrayList<>();
    refs.forEach(
        (name, ref) -> {
          if (ref.checkout() == null) {
            updates.add("delete " + name + " " + ref.commit().id());
          }
        });
    try {
      if (!updates.isEmpty()) {
        Ref.update(git, updates);
      }
    } catch (Git.Failure e) {
      // Refs that stay behind do no harm, and the landing has to be told.
    }
  }

  /** Only when no git of this task's is running. */
  static void removeStaleLocks(Repository repository, Attempt attempt) throws IOException {
    Path refs = repository.common().resolve("refs");
    for (String name :
        List.of("heads/taskboard-task/%s", "taskboard/%s/saved", "taskboard/%s/start")) {
      Path lock = refs.resolve(name.formatted(attempt.key()) + ".lock");
      // With reftable, refs/heads is no folder, and even deleteIfExists would fail.
      if (Files.exists(lock)) {
        Files.delete(lock);
      }
    }
  }

  /** The work in a commit that no attempt has saved here. */
  private @Nullable Change sinceFork(Commit head, Commit tip) throws IOException {
    SavedWork saved = SavedWork.of(head);
    if (saved != null) {
      return saved.change(git, tip);
    }
    Commit fork = target.forkPoint(git, tip, head.id());
    return fork == null ? null : Change.of(fork, head.tree());
  }

  private List<String> authors(Commit head, String... known) throws IOException {
    List<String> words = new ArrayList<>(List.of("--ignore-missing", head.id(), "--not"));
    Collections.addAll(words, known);
    return Commit.log(git, words.toArray(String[]::new)).stream().map(Commit::authorLine).toList();
  }

  private String branchRef() {
    return "refs/heads/" + name();
  }

  private String hidden(String name) {
    return "refs/taskboard/" + key + "/" + name;
  }
}
