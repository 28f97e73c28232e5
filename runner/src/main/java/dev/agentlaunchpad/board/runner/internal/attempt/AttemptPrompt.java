package dev.agentlaunchpad.board.runner.internal.attempt;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** What an attempt's prompt says beyond the task itself. */
final class AttemptPrompt {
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

  Prompt of(
      NextClaim claim, Change earlier, @Nullable SavedWork saved, @Nullable String setupFailure) {
    List<String> rules = new ArrayList<>();
    rules.add(
        "The current folder is a git repository for this task alone, with the latest "
            + target.branch()
            + (earlier.isEmpty() ? "." : " and what earlier attempts left."));
    rules.add(
        "Edit its files. You need not commit: all that git does not ignore lands on "
            + target.branch()
            + " as one commit.");
    if (settings.check() != null) {
      rules.add(
          "The work lands only if this check passes in a clean checkout: `"
              + settings.check()
              + "`");
    }
    rules.add(
        "A change to the check's own files, to hooks or to CI has to wait for a review"
            + (patterns.protect().isEmpty()
                ? "."
                : ", as has one to: " + String.join(", ", patterns.protect().patterns())));
    rules.add("Nobody is watching, so do not wait for an answer.");
    Prompt prompt =
        Prompt.of(board, claim)
            .list("How to work", "", rules)
            .list(
                "Conflicts",
                "Merging "
                    + target.branch()
                    + " left these files in conflict. Keep what both sides meant, and remove every marker. One without markers has to be changed, or named in your summary if it is right as it is.",
                earlier.conflicts().descriptions())
            .list(
                "Left out",
                "Git ignores these files of the last attempt, or the setup made them, so what was written there is gone. If the work needs one, write it again and change `.gitignore`.",
                saved == null ? List.of() : saved.ignored());
    return setupFailure == null
        ? prompt
        : prompt.section("The setup fails", Prompt.quote(setupFailure));
  }
}
