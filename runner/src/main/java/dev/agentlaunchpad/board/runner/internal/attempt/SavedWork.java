package dev.agentlaunchpad.board.runner.internal.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commit in which an attempt's work is saved. Its one parent is the base, and its trailers hold
 * all else that a later attempt or the landing needs, so that it can travel alone.
 */
public record SavedWork(Commit commit) {
  private static final String FOR = "For";
  private static final String BASE = "Base";
  private static final String STANDS_FOR = "Stands-for";
  private static final String COPY_OF = "Copy-of";
  private static final String FINISHED = "Finished";
  private static final String BRANCH_AT = "Branch-at";
  private static final String CONFLICT = "Conflict";
  private static final String EDITOR = "Edited-by";
  private static final String IGNORED = "Ignored";

  /**
   * What is said of saved work.
   *
   * @param message ends in trailers
   * @param standsFor the commit that the agent has handed in by itself
   */
  record Label(String taskId, String message, boolean isFinished, @Nullable String standsFor) {
    /** For work that the agent has handed in by itself. */
    static Label of(Task handedIn) {
      Submission work = requireNonNull(handedIn.submission());
      return of(
          handedIn.id(),
          CommitMessage.of(handedIn.title(), work.summary()),
          true,
          work.commitHash());
    }

    static Label of(String taskId, String text, boolean isFinished, @Nullable String standsFor) {
      String message = (isFinished ? "" : "Unfinished: ") + text;
      return new Label(
          taskId, message + "\n\n" + CommitMessage.task(taskId), isFinished, standsFor);
    }
  }

  /** Null if someone else has made this commit. */
  public static @Nullable SavedWork of(Commit commit) {
    return commit.parents().equals(commit.trailers(BASE)) && commit.trailer(FINISHED) != null
        ? new SavedWork(commit)
        : null;
  }

  /**
   * Makes the commit, and gives its id.
   *
   * @param branchAt what the work includes of the task's branch, if that cannot be moved to it
   */
  static String create(
      Git git, Change change, Label label, @Nullable String branchAt, List<String> ignored)
      throws IOException {
    StringBuilder text = new StringBuilder(label.message() + "\n\n");
    Map<String, List<String>> trailers = new TreeMap<>();
    trailers.put(FOR, List.of(label.taskId()));
    trailers.put(BASE, List.of(change.base().id()));
    trailers.put(FINISHED, List.of(Boolean.toString(label.isFinished())));
    trailers.put(STANDS_FOR, Stream.ofNullable(label.standsFor()).toList());
    trailers.put(BRANCH_AT, Stream.ofNullable(branchAt).toList());
    trailers.put(CONFLICT, change.conflicts().lines());
    trailers.put(EDITOR, change.editors());
    trailers.put(IGNORED, ignored.stream().limit(20).toList());
    trailers.forEach(
        (key, values) -> values.forEach(value -> text.append(key + ": " + escape(value) + "\n")));
    return Commit.create(git, change.tree(), change.base().id(), text.toString());
  }

  /** The message for the landing, which ends in trailers; null if the attempt did not finish. */
  public @Nullable String message() {
    return Boolean.parseBoolean(commit.trailer(FINISHED))
        ? commit.message().substring(0, Math.max(0, commit.message().lastIndexOf("\n\n")))
        : null;
  }

  @Nullable String taskId() {
    return values(FOR).stream().findFirst().orElse(null);
  }

  String base() {
    return commit.parents().get(0);
  }

  boolean standsFor(String handIn) {
    return original().equals(handIn) || values(STANDS_FOR).contains(handIn);
  }

  /** The commit that an attempt has saved, which is the same for all its copies. */
  String original() {
    return requireNonNullElse(commit.trailer(COPY_OF), commit.id());
  }

  /** A copy whose parent is the tip. Null if a conflict would keep lines of the old base in it. */
  @Nullable String copyOnto(Git git, Commit tip) throws IOException {
    Change moved = change(git, tip).onto(git, tip);
    String message =
        commit.message().replace(BASE + ": " + base(), BASE + ": " + tip.id())
            + ("\n" + COPY_OF + ": " + original());
    return moved.conflicts().isEmpty() ? Commit.create(git, moved.tree(), tip.id(), message) : null;
  }

  boolean hasEditors() {
    return !values(EDITOR).isEmpty();
  }

  @Nullable String branchAt() {
    return commit.trailer(BRANCH_AT);
  }

  /** The new files that were left out because git ignores them. */
  List<String> ignored() {
    return values(IGNORED);
  }

  Change change(Git git, Commit tip) throws IOException {
    Commit base = base().equals(tip.id()) ? tip : requireNonNull(Commit.find(git, base()));
    return new Change(
        base, commit.tree(), commit.id(), Conflicts.ofLines(values(CONFLICT)), values(EDITOR));
  }

  private List<String> values(String key) {
    return commit.trailers(key).stream().map(value -> URLDecoder.decode(value, UTF_8)).toList();
  }

  private static String escape(String value) {
    return Pattern.compile("[%+\\p{C}]|^ | $")
        .matcher(value)
        .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
  }
}
