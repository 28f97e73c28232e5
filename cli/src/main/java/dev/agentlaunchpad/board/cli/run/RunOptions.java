package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Claiming;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.work.Programs;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.Runner;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The options of {@code run}, and how they set up a runner. */
final class RunOptions {
  private static final Parameter COMMAND =
      Parameter.anyArguments(
          "COMMAND",
          "After --: any program as the agent, or with --with, more arguments for that one.");
  private static final Parameter WITH =
      Parameter.option("--with", "NAME", "The agent: claude, codex, gemini or opencode.");
  private static final Parameter JOBS =
      Parameter.option(
          "--jobs", "N", "Tasks at once; 0 only checks and lands what others hand in. Default: 1.");
  private static final Parameter CHECK =
      Parameter.option("--check", "LINE", "The shell line that has to pass on all that lands.");
  private static final Parameter CHECKS =
      Parameter.option(
          "--checks", "N", "Checks at once. Default: the jobs, at most half the cores.");
  private static final Parameter CHECK_RETRIES =
      Parameter.option(
          "--check-retries", "N", "How often a failed check runs again, alone. Default: 1.");
  private static final Parameter NO_CHECK = Parameter.flag("--no-check", "Land work unchecked.");
  private static final Parameter SETUP =
      Parameter.option("--setup", "LINE", "A shell line to run before each attempt and check.");
  private static final Parameter INTO =
      Parameter.option("--into", "BRANCH", "The target. Default: the current branch.");
  private static final Parameter PROTECT =
      Parameter.repeated("--protect", "GLOB", "Work that changes these files gets a review.");
  private static final Parameter UNPROTECT =
      Parameter.repeated("--unprotect", "GLOB", "Work may change these files without a review.");
  private static final Parameter COPY =
      Parameter.repeated("--copy", "GLOB", "Copy these untracked files to each workspace.");
  private static final Parameter KEEP =
      Parameter.repeated("--keep", "GLOB", "Caches that stay from task to task, such as target.");
  private static final Parameter ENV =
      Parameter.repeated(
          "--env", "NAME=VALUE", "A variable for every program. {slot} is a number of its own.");
  private static final Parameter NO_HOOKS =
      Parameter.flag("--no-hooks", "Skip the project's pre-commit and commit-msg hooks.");
  private static final Parameter NO_SIGN = Parameter.flag("--no-sign", "Sign no commit.");
  private static final Parameter REVIEWER =
      Parameter.option("--reviewer", "NAME", "The agent that reviews. Default: a person.");
  private static final Parameter REVIEWER_COMMAND =
      Parameter.option(
          "--reviewer-command",
          "LINE",
          "A shell line that reviews, and writes its verdict to TASKBOARD_RESULT.");
  private static final Parameter ATTEMPTS =
      Parameter.option(
          "--attempts", "N", "Setbacks after which a task waits for a person. Default: 3.");
  private static final Parameter BUDGET =
      Parameter.option("--budget", "USD", "Start no attempt once this run has spent so much.");
  private static final Parameter TIMEOUT =
      Parameter.option("--timeout", "TIME", "The limit of an attempt or a review. Default: 1h.");
  private static final Parameter CHECK_TIMEOUT =
      Parameter.option(
          "--check-timeout", "TIME", "The limit of the setup, and of the check. Default: 30m.");
  private static final Parameter ALLOW_FAILING =
      Parameter.flag(
          "--allow-failing-target", "Start even if the target fails the setup or the check.");
  private static final Parameter STAY =
      Parameter.flag("--stay", "Wait for new tasks when nothing can move.");
  private static final Parameter WORKSPACES =
      Parameter.option(
          "--workspaces", "FOLDER", "Where the workspaces lie. Default: ~/.local/state/taskboard.");

  static final List<Parameter> ALL =
      List.of(
          COMMAND,
          WITH,
          JOBS,
          CHECK,
          NO_CHECK,
          CHECKS,
          CHECK_RETRIES,
          SETUP,
          COPY,
          KEEP,
          ENV,
          INTO,
          PROTECT,
          UNPROTECT,
          NO_HOOKS,
          NO_SIGN,
          REVIEWER,
          REVIEWER_COMMAND,
          ATTEMPTS,
          BUDGET,
          TIMEOUT,
          CHECK_TIMEOUT,
          ALLOW_FAILING,
          STAY,
          WORKSPACES,
          Claiming.CAPABILITY);

  private static final BigDecimal MOST_DOLLARS = BigDecimal.valueOf(1_000_000);

  private RunOptions() {}

  static Path workspaces(Call call) {
    Path given = call.arguments().optionalPath(WORKSPACES);
    return given != null ? given : Runner.defaultWorkspaces(call.environment().variables());
  }

  /** Whatever the builder refuses is wrong usage. */
  static Runner build(Call call, Runner.Builder runner) {
    Arguments arguments = call.arguments();
    arguments.exclusive(CHECK, NO_CHECK);
    arguments.exclusive(REVIEWER, REVIEWER_COMMAND);
    try {
      runner
          .command(arguments.all(COMMAND))
          .allowFailingTarget(arguments.flag(ALLOW_FAILING))
          .stay(arguments.flag(STAY))
          .workspaces(workspaces(call));
      Optional.ofNullable(arguments.optional(WITH)).ifPresent(runner::with);
      Optional.ofNullable(arguments.optional(CHECK)).ifPresent(runner::check);
      Optional.ofNullable(arguments.optional(SETUP)).ifPresent(runner::setup);
      Optional.ofNullable(arguments.optional(INTO)).ifPresent(runner::into);
      Optional.ofNullable(arguments.optional(REVIEWER)).ifPresent(runner::reviewer);
      Optional.ofNullable(arguments.optional(REVIEWER_COMMAND)).ifPresent(runner::reviewerCommand);
      Optional.ofNullable(arguments.read(JOBS, RunOptions::count)).ifPresent(runner::jobs);
      Optional.ofNullable(arguments.read(ATTEMPTS, RunOptions::count)).ifPresent(runner::attempts);
      Optional.ofNullable(
              arguments.read(BUDGET, (name, value) -> Loose.amount(name, value, MOST_DOLLARS)))
          .ifPresent(runner::budget);
      Optional.ofNullable(arguments.read(CHECKS, RunOptions::count)).ifPresent(runner::checks);
      Optional.ofNullable(arguments.read(CHECK_RETRIES, RunOptions::count))
          .ifPresent(runner::checkRetries);
      arguments.all(PROTECT).forEach(runner::protect);
      arguments.all(UNPROTECT).forEach(runner::unprotect);
      arguments.all(COPY).forEach(runner::copy);
      arguments.all(KEEP).forEach(runner::keep);
      for (String assignment : arguments.all(ENV)) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
          throw new UsageException("--env takes NAME=VALUE, and \"" + assignment + "\" has no =.");
        }
        runner.env(parts[0], parts[1]);
      }
      if (arguments.flag(NO_HOOKS)) {
        runner.noHooks();
      }
      if (arguments.flag(NO_SIGN)) {
        runner.noSign();
      }
      Optional.ofNullable(Programs.limit(arguments, TIMEOUT)).ifPresent(runner::timeout);
      Optional.ofNullable(Programs.limit(arguments, CHECK_TIMEOUT)).ifPresent(runner::checkTimeout);
      Optional.ofNullable(call.agentFilter()).ifPresent(runner::machine);
      if (arguments.flag(NO_CHECK)) {
        runner.noCheck();
      }
      if (arguments.has(Claiming.CAPABILITY)) {
        runner.capabilities(arguments.names(Claiming.CAPABILITY));
      }
      return runner.build();
    } catch (BoardException e) {
      throw new UsageException(e.message(RunOptions::flagFor));
    }
  }

  /** The option that stands for a call of the runner's builder. */
  static String flagFor(String parameter) {
    return switch (parameter) {
      case "Builder.command" -> "-- PROGRAM";
      case "Builder.machine" -> "--agent";
      case "Builder.capabilities" -> Claiming.CAPABILITY.name();
      default ->
          parameter
              .replaceFirst("^Builder\\.", "--")
              .replaceAll("[A-Z]", "-$0")
              .toLowerCase(Locale.ROOT);
    };
  }

  private static int count(String name, String value) {
    return (int) Loose.integer(name, value, 0, Integer.MAX_VALUE);
  }
}
