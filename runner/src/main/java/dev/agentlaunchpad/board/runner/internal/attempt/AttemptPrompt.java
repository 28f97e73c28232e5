package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** What an attempt's prompt says beyond the task itself. */
final class AttemptPrompt {
  private static final int MOST_FILES = 40;
  private static final int MOST_COMMITS = 5;

  private final Board board;
  private final RunSettings settings;
  private final FilePatterns patterns;
  private final Target target;

  @Inject
  AttemptPrompt(Board board, RunSettings settings, FilePatterns patterns, Target target) {
    this.board = board;
    this.settings = settings;
    this.patterns = patterns;
    this.target = target;
  }

  /** The earlier work was made on {@code base}, and is given as merged onto the target's tip. */
  Prompt of(
      Git git,
      NextClaim claim,
      AgentProgram program,
      TaskBranch branch,
      Commit base,
      Change earlier,
      @Nullable String setupFailure)
      throws IOException {
    SavedWork saved = branch.saved();
    Prompt prompt =
        Prompt.of(board, claim)
            .list(
                "Changed so far",
                "Earlier attempts left this work in the folder; `git diff "
                    + target.branch()
                    + "` shows it. Carry on from there.",
                changedFiles(git, earlier))
            .list(
                "Conflicts",
                "Merging "
                    + target.branch()
                    + " left these files in conflict. Keep what both sides meant, and remove every marker. Regenerate a lock file or other generated file with its tool; do not merge it by hand. A file without markers has to be changed, or named in your summary if it is right as it is.",
                earlier.conflicts().descriptions())
            .list(
                "The other side",
                "These commits changed those files on "
                    + target.branch()
                    + ". Their work has to stay; `git show` explains each.",
                otherSide(git, base, earlier))
            .list(
                "Left out",
                "Git ignores these files of the last attempt, or the setup made them, so what was written there is gone. If the work needs one, write it again and change `.gitignore`.",
                saved == null ? List.of() : saved.ignored());
    if (setupFailure != null) {
      prompt.section("The setup fails", Prompt.quote(setupFailure));
    }
    return prompt.rules("How to work", rules(), program, settings.instructions());
  }

  private List<String> rules() {
    List<String> rules = new ArrayList<>();
    rules.add(
        "The current folder is a git repository for this task alone, with the latest "
            + target.branch()
            + ". You need not commit: all that git does not ignore lands as one commit, so remove scratch files.");
    rules.add("Do the whole task and nothing else, in the project's style.");
    rules.add(
        "Add tests for the behaviour that you change. Do not delete, skip or weaken an existing test, unless the task changes what it tests.");
    if (settings.check() != null) {
      rules.add(
          "The work lands only if this check passes in a clean checkout, so run it: `"
              + settings.check()
              + "`");
    }
    rules.add(
        "A change to the check's own files, to hooks or to CI has to wait for a review"
            + (patterns.protect().isEmpty()
                ? "."
                : ", as has one to: " + String.join(", ", patterns.protect().patterns())));
    return rules;
  }

  private static List<String> changedFiles(Git git, Change earlier) throws IOException {
    List<FileChange> changes = Trees.diff(git, earlier.base().tree(), earlier.tree());
    List<String> lines = new ArrayList<>();
    for (FileChange file : changes.subList(0, Math.min(changes.size(), MOST_FILES))) {
      lines.add(file.path() + (file.isAdded() ? " (new)" : file.isDeleted() ? " (deleted)" : ""));
    }
    if (changes.size() > MOST_FILES) {
      lines.add("and " + (changes.size() - MOST_FILES) + " more");
    }
    return lines;
  }

  private static List<String> otherSide(Git git, Commit base, Change earlier) throws IOException {
    if (earlier.conflicts().isEmpty()) {
      return List.of();
    }
    Commit tip = earlier.base();

    List<String> commits =
        commits(git, base.id() + ".." + tip.id(), MOST_COMMITS, earlier.conflicts());
    // An attempt that left the conflicts standing has moved the work's base past their cause.
    return commits.isEmpty() ? commits(git, tip.id(), 1, earlier.conflicts()) : commits;
  }

  private static List<String> commits(Git git, String range, int most, Conflicts conflicts)
      throws IOException {
    String format = "--format=%h \"%s\" %(trailers:key=Task,separator=%x20)";
    List<String> words = new ArrayList<>(List.of("log", "-" + most, format, range, "--"));
    conflicts.files().keySet().stream()
        .limit(MOST_FILES)
        .forEach(path -> words.add(":(literal)" + path));
    return git.ask(words).output().lines().map(String::strip).toList();
  }
}
