package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.LruCache;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.SavedWork;
import dev.agentlaunchpad.board.runner.internal.forge.ForgeText;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.CommitMessage;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;

/** Makes the one commit in which a task lands. */
@Singleton
public final class LandingCommit {
  /** Work that is built again in the same place is the same commit, and needs no second check. */
  private final Map<List<String>, String> made = LruCache.of(1000);

  private final Board board;
  private final boolean signs;
  private final boolean isForForge;
  private final SecretMask secrets;

  @Inject
  LandingCommit(RunSettings settings, Repository repository, SecretMask secrets, Board board) {
    this.board = board;
    this.secrets = secrets;
    this.isForForge = settings.opensPullRequests();
    this.signs = settings.maySign() && repository.signsCommits();
  }

  boolean signs() {
    return signs;
  }

  /** Refuses a run whose commits git is told to sign, and cannot. */
  public void checkSigning(Git git, Commit tip) throws IOException {
    try {
      if (signs) {
        Commit.create(git, tip.tree(), List.of(tip.id()), "A test of signing", /* signs= */ true);
      }
    } catch (Git.Failure e) {
      throw Options.refusal(
          "commit.gpgsign is on, but git cannot sign. Unlock the key, or give ",
          Options.named("noSign"),
          ". " + e.getMessage());
    }
  }

  String create(Git git, Task task, Admission.Candidate candidate, boolean mayLand)
      throws IOException {
    Submission work = requireNonNull(task.submission());
    Commit handIn = candidate.handIn();
    SavedWork saved =
        candidate.branch().isSavedFor(work) ? candidate.branch().saved() : SavedWork.of(handIn);
    String message =
        requireNonNullElse(
            saved == null ? null : saved.message(),
            CommitMessage.of(task.title(), work.summary())
                + "\n\n"
                + CommitMessage.task(task.id()));
    String trailers =
        candidate.change().editors().stream()
            .filter(editor -> !editor.equals(handIn.authorLine()))
            .map(editor -> "\nCo-authored-by: " + editor)
            .collect(joining("", ForgeText.closing(task) + "\nHand-in: " + work.commitHash(), ""));
    Git asAuthor =
        handIn.author().isBlank()
            ? git
            : git.with(
                Map.of("GIT_AUTHOR_NAME", handIn.author(), "GIT_AUTHOR_EMAIL", handIn.email()));
    Change change = candidate.change();
    String words = CommitMessage.plain(secrets.mask(message));
    boolean isInert = isForForge || isFromIssue(task, new HashSet<>());
    String text = CommitMessage.plain((isInert ? ForgeText.inert(words) : words) + trailers);
    List<String> key = List.of(change.tree(), change.base().id(), Names.digest(32, text + mayLand));
    String commit = made.get(key);
    if (commit == null || Commit.find(git, commit) == null) {
      commit =
          Commit.create(
              asAuthor, change.tree(), List.of(change.base().id()), text, signs && mayLand);
      made.put(key, commit);
    }
    return commit;
  }

  /** The words of an issue's task, of its subtasks and of their reverts may be a stranger's. */
  private boolean isFromIssue(Task task, Set<String> seen) {
    return task.spec().closes() != null
        || Stream.of(task.spec().parent(), task.spec().reverts())
            .filter(id -> id != null && seen.add(id))
            .flatMap(id -> board.queries().find(id).stream())
            .anyMatch(origin -> isFromIssue(origin, seen));
  }
}
