package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.internal.Loose;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The table of a run's options. The flags of {@code taskboard run} and the keys of {@code
 * taskboard.yaml} derive from it, and {@link Runner.Builder} has a call for each.
 *
 * @param <T> the type of its value, once that is read
 */
public final class RunOption<T> {
  /** The most jobs that a run can have. */
  public static final int MOST_JOBS = 256;

  private static final List<RunOption<?>> ALL = new ArrayList<>();

  public static final RunOption<List<String>> COMMAND =
      new RunOption<>(
          "command",
          Form.WORDS,
          "COMMAND",
          OptionValues::words,
          "After --: any program as the agent, or with --with, more arguments for that one.");
  public static final RunOption<List<String>> WITH =
      names(
          "with",
          "The agent: claude, codex, gemini or opencode, as in claude:sonnet, or one that taskboard.yaml names. Of several, the first that fits and is not paused.");
  public static final RunOption<List<String>> RETRY_WITH =
      names("retry-with", "The agent for a task that has had a setback.");
  public static final RunOption<Integer> JOBS =
      number("jobs", 0, MOST_JOBS, "Tasks at once; 0 only checks and lands what others hand in.")
          .or("1");
  public static final RunOption<String> CHECK =
      text("check", "LINE", "The shell line that has to pass on all that lands.");
  public static final RunOption<Boolean> NO_CHECK =
      flag("no-check", "Land work unchecked.").insteadOf(CHECK);
  public static final RunOption<Integer> CHECKS =
      number("checks", 1, 256, "Checks at once. Default: the jobs, at most half the cores.");
  public static final RunOption<Integer> CHECK_RETRIES =
      number("check-retries", 0, 100, "How often a failed check runs again, alone.").or("1");
  public static final RunOption<String> SETUP =
      text("setup", "LINE", "A shell line to run before each attempt and check.");
  public static final RunOption<List<String>> ALLOW =
      list("allow", "COMMAND", "More that agents may run, as in 'npm *'.");
  public static final RunOption<String> INSTRUCTIONS =
      text("instructions", "TEXT", "The project's own words, for every prompt.");
  public static final RunOption<List<String>> COPY =
      list("copy", "GLOB", "Copy these untracked files to each workspace.");
  public static final RunOption<List<String>> KEEP =
      list("keep", "GLOB", "Caches that stay from task to task, such as target.");
  public static final RunOption<Map<String, String>> ENV =
      new RunOption<>(
          "env",
          Form.LIST,
          "NAME=VALUE",
          OptionValues::variables,
          "A variable for every program. {slot} is a number of its own.");
  public static final RunOption<List<String>> TASK =
      list("task", "ID", "Only this task, and what it depends on.");
  public static final RunOption<List<String>> PARENT =
      list("parent", "ID", "Only this task and those beneath it, and what they depend on.");
  public static final RunOption<List<String>> LABEL =
      names("label", "Only the tasks with this label, and what they depend on.");
  public static final RunOption<String> INTO =
      text("into", "BRANCH", "The target. Default: the current branch.");
  public static final RunOption<Boolean> PUSH =
      flag("push", "Make the remote's branch the target, and land by a push.");
  public static final RunOption<String> REMOTE =
      text("remote", "NAME", "The remote for --push. Default: the upstream's, or else origin.");
  public static final RunOption<Boolean> PR =
      flag("pr", "As --push, but open a pull request for each task. Done means merged.");
  public static final RunOption<Boolean> AUTO_MERGE =
      flag("auto-merge", "With --pr, merge each one once the forge's rules allow.");
  public static final RunOption<List<String>> PROTECT =
      list("protect", "GLOB", "Work that changes these files gets a review.");
  public static final RunOption<List<String>> UNPROTECT =
      list("unprotect", "GLOB", "Work may change these files without a review.");
  public static final RunOption<Boolean> NO_HOOKS =
      flag("no-hooks", "Skip the project's pre-commit and commit-msg hooks.");
  public static final RunOption<Boolean> NO_SIGN = flag("no-sign", "Sign no commit.");
  public static final RunOption<String> REVIEWER =
      text("reviewer", "NAME", "The agent that reviews. Default: a person.");
  public static final RunOption<String> REVIEWER_COMMAND =
      text(
              "reviewer-command",
              "LINE",
              "A shell line that reviews, and writes its verdict to TASKBOARD_RESULT.")
          .insteadOf(REVIEWER);
  public static final RunOption<Integer> ATTEMPTS =
      number("attempts", 1, Integer.MAX_VALUE, "Setbacks after which a task waits for a person.")
          .or("3");
  public static final RunOption<BigDecimal> BUDGET =
      new RunOption<>(
          "budget",
          Form.VALUE,
          "USD",
          OptionValues::dollars,
          "Start no attempt once this run has spent so much.");
  public static final RunOption<Long> TOKEN_BUDGET =
      new RunOption<>(
          "token-budget",
          Form.VALUE,
          "N",
          OptionValues::tokens,
          "Start no attempt once this run has used so many tokens.");
  public static final RunOption<Duration> TIMEOUT =
      time("timeout", "The limit of an attempt or a review.").or("1h");
  public static final RunOption<Duration> CHECK_TIMEOUT =
      time("check-timeout", "The limit of the setup, and of the check.").or("30m");
  public static final RunOption<Boolean> ALLOW_FAILING_TARGET =
      flag("allow-failing-target", "Start even if the target fails the setup or the check.");
  public static final RunOption<Boolean> STAY =
      flag("stay", "Wait for new tasks when nothing can move.");
  public static final RunOption<String> NOTIFY =
      text(
          "notify",
          "LINE",
          "A shell line to run when a person is needed, an agent retires or the run ends.");

  /** For the command. A program starts an {@code HttpServer} of its own. */
  public static final RunOption<Boolean> HTTP = flag("http", "Serve the web board beside the run.");

  public static final RunOption<Integer> PORT =
      number("port", 0, 65_535, "The port for --http; 0 for any free one. Default: 8080.");
  public static final RunOption<String> WORKSPACES =
      text("workspaces", "FOLDER", "Where the workspaces lie. Default: ~/.local/state/taskboard.");
  public static final RunOption<List<String>> CAPABILITY =
      names("capability", "What every agent can do. Default: what the job registered.");
  public static final RunOption<Map<String, Map<String, ?>>> AGENTS =
      new RunOption<>(
          "agents", Form.FILE_ONLY, "", NamedAgents::read, "Agents with names of their own.");

  /** How an option is given on a command line. */
  public enum Form {
    /** Without a value. */
    FLAG,
    /** With one value. */
    VALUE,
    /** Any number of times. */
    LIST,
    /** As the words after {@code --}. */
    WORDS,
    /** Not at all. */
    FILE_ONLY
  }

  private final String key;
  private final Form form;
  private final String label;
  private final BiFunction<String, Object, T> reader;
  private final String help;
  private @Nullable T fallback;
  private @Nullable RunOption<?> rival;

  private RunOption(
      String key, Form form, String label, BiFunction<String, Object, T> reader, String help) {
    this.key = key;
    this.form = form;
    this.label = label;
    this.reader = reader;
    this.help = help;
    ALL.add(this);
  }

  /** Every option, in the order of the help. */
  public static List<RunOption<?>> all() {
    return List.copyOf(ALL);
  }

  /** Its key in {@code taskboard.yaml}, which is its flag without the dashes. */
  public String key() {
    return key;
  }

  /** How it is given on a command line. */
  public Form form() {
    return form;
  }

  /** What stands for its value in help. */
  public String label() {
    return label;
  }

  /** What it does, with its default. */
  public String help() {
    return fallback == null ? help : help + " Default: " + OptionValues.written(fallback) + ".";
  }

  /** The option that does not go together with this one, and that it displaces; null if none. */
  public @Nullable RunOption<?> rival() {
    return rival;
  }

  @Nullable T fallback() {
    return fallback;
  }

  /** Its call of the builder, by which refusals name it. */
  String call() {
    String camelCase =
        Pattern.compile("-(.)")
            .matcher(key)
            .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    return "Builder." + (this == CAPABILITY ? "capabilities" : camelCase);
  }

  T read(Object value) {
    return reader.apply(call(), value);
  }

  private RunOption<T> or(String value) {
    fallback = reader.apply(key, value);
    return this;
  }

  private RunOption<T> insteadOf(RunOption<?> other) {
    rival = other;
    other.rival = this;
    return this;
  }

  private static RunOption<Boolean> flag(String key, String help) {
    return new RunOption<>(key, Form.FLAG, "", OptionValues::flag, help);
  }

  private static RunOption<String> text(String key, String label, String help) {
    return new RunOption<>(key, Form.VALUE, label, OptionValues::text, help);
  }

  private static RunOption<Integer> number(String key, int least, int most, String help) {
    return new RunOption<>(
        key, Form.VALUE, "N", (name, value) -> (int) Loose.integer(name, value, least, most), help);
  }

  private static RunOption<Duration> time(String key, String help) {
    return new RunOption<>(key, Form.VALUE, "TIME", Loose::limit, help);
  }

  private static RunOption<List<String>> list(String key, String label, String help) {
    return new RunOption<>(key, Form.LIST, label, OptionValues::texts, help);
  }

  private static RunOption<List<String>> names(String key, String help) {
    return new RunOption<>(key, Form.LIST, "NAME", OptionValues::names, help);
  }
}
