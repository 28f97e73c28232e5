package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Lineup;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.Forges;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.process.Launch;
import dev.agentlaunchpad.board.runner.internal.run.RunComponent;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a board's tasks to a git branch, checked: what {@code taskboard run} does.
 *
 * <pre>{@code
 * boolean done = Runner.builder(board, project).with("claude").jobs(3).check("npm test").build().run();
 * }</pre>
 *
 * <p>It needs a POSIX shell, and git 2.38 or later. Any number of runners may share a board and a
 * repository, and any may be killed at any moment.
 */
public final class Runner {
  private final Board board;
  private final RunSettings settings;
  private final ProgramSettings programs;
  private final Notices notices;
  private final Forges forges;
  private final Clock clock;
  private final StateTracker tracker;
  private final StopSignal stop = new StopSignal();

  private Runner(Builder builder, RunSettings settings, ProgramSettings programs) {
    this.board = builder.board;
    this.settings = settings;
    this.programs = programs;
    this.forges = new Forges(programs.environment(), builder.forge);
    this.clock = builder.clock;
    this.notices = new Notices(builder.listener, clock);
    this.tracker = new StateTracker(clock);
  }

  /** Starts a runner for the git repository that holds this folder. */
  public static Builder builder(Board board, Path folder) {
    Launch.requireShell();
    return new Builder(board, folder.toAbsolutePath());
  }

  /**
   * Runs until nothing more can move, or until {@link #stop}. Can be called once.
   *
   * @return whether every task that it was for is submitted or cancelled
   * @throws BoardException before any claim, if the repository or the target will not do
   */
  public boolean run() throws IOException, InterruptedException {
    return component(/* plans= */ false).dispatcher().run();
  }

  /** A plan is made from the person's own branch, and needs no remote. */
  RunComponent component(boolean plans) throws IOException {
    Repository repository = Repository.find(settings.folder(), programs.environment());
    RunOptions options = settings.options();
    boolean pushes = options.isOn(RunOption.PUSH) || settings.opensPullRequests();
    Target target =
        Target.of(
            repository,
            pushes && plans ? null : options.get(RunOption.INTO),
            pushes && !plans,
            options.get(RunOption.REMOTE),
            programs.secrets());
    FilePatterns patterns =
        new FilePatterns(
            globs(RunOption.PROTECT, repository),
            globs(RunOption.UNPROTECT, repository),
            globs(RunOption.COPY, repository),
            globs(RunOption.KEEP, repository));
    CopiedFiles copied = CopiedFiles.find(repository, patterns.copy());
    ProgramSettings masking = pushes ? programs.withoutAccessToRemote() : programs;
    for (Map<String, String> variable : copied.variables()) {
      masking = masking.masking(variable);
    }
    return RunComponent.factory()
        .create(
            board,
            settings,
            masking,
            repository,
            target,
            patterns,
            copied,
            forges,
            clock,
            tracker,
            stop,
            notices);
  }

  /** The settings and the order of work. Changes nothing. */
  public Preview preview() {
    return Preview.of(board, settings, programs.environment());
  }

  /** Where the workspaces lie by default. They are state, not cache: one may hold unsaved work. */
  public static Path defaultWorkspaces(Map<String, String> variables) {
    Path state = Path.of(variables.getOrDefault("XDG_STATE_HOME", ""));
    Path home = Path.of(variables.getOrDefault("HOME", ""));
    Path usual =
        (home.isAbsolute() ? home : Path.of(System.getProperty("user.home")))
            .resolve(".local/state");
    return (state.isAbsolute() ? state : usual).resolve("taskboard");
  }

  /** What the run is doing now. Can be called from any thread. */
  public RunState state() {
    return tracker.state();
  }

  private Globs globs(RunOption<List<String>> option, Repository repository) throws IOException {
    RunOptions options = settings.options();
    Path start = options.base(option, settings.folder()).toRealPath();
    return Globs.typed(option.call(), options.list(option), start, repository.top());
  }

  /** Makes {@link #run} stop its programs, save their work, release their tasks and return. */
  public void stop() {
    stop.request();
  }

  /** Builds a {@link Runner}. A bad value is refused by the call that takes it. */
  public static final class Builder {
    private final Board board;
    private final Path folder;
    private RunOptions defaults = RunOptions.NONE;
    private RunOptions own = RunOptions.NONE;
    private Clock clock = Clock.systemUTC();
    private @Nullable String machine;
    private @Nullable Forge forge;
    private Map<String, String> environment = System.getenv();
    private Map<String, String> boardVariables = Map.of();
    private @Nullable Function<NextClaim, String> input;
    private Consumer<Notice> listener = notice -> {};

    private Builder(Board board, Path folder) {
      this.board = board;
      this.folder = folder;
    }

    /** Options such as those of {@code taskboard.yaml}. The other calls win over them. */
    public Builder options(RunOptions options) {
      defaults = defaults.overriddenBy(options);
      return this;
    }

    /**
     * The agent: {@code claude}, {@code codex}, {@code gemini}, {@code opencode} or a {@linkplain
     * #agent named one}, with any model after a colon. Of several, joined by commas, a task gets
     * the first that has its capabilities and is not paused.
     */
    public Builder with(String name) {
      return set(RunOption.WITH, name);
    }

    /** As {@link #with}, for a task that has had a setback. */
    public Builder retryWith(String name) {
      return set(RunOption.RETRY_WITH, name);
    }

    /** Names an agent, defined as under {@code agents} in {@code taskboard.yaml}. */
    public Builder agent(String name, Map<String, ?> definition) {
      return set(RunOption.AGENTS, Map.of(name, definition));
    }

    /** Lets agents run the commands that match, as in {@code npm *}. May be called again. */
    public Builder allow(String pattern) {
      return add(RunOption.ALLOW, pattern);
    }

    /** The project's own words, for every prompt. */
    public Builder instructions(String text) {
      return set(RunOption.INSTRUCTIONS, text);
    }

    /**
     * Any program and its arguments as the agent; after {@link #with}, more arguments for that one.
     */
    public Builder command(List<String> words) {
      return set(RunOption.COMMAND, words);
    }

    /**
     * How many tasks are worked on at once. With 0, only others' work is checked and landed.
     * Default 1.
     */
    public Builder jobs(int jobs) {
      return set(RunOption.JOBS, jobs);
    }

    /**
     * How many checks run at once. Default: the jobs, but at most half the cores and at least 1.
     */
    public Builder checks(int checks) {
      return set(RunOption.CHECKS, checks);
    }

    /**
     * How often a failed check runs again, with no other beside it, before it counts. Default 1.
     */
    public Builder checkRetries(int retries) {
      return set(RunOption.CHECK_RETRIES, retries);
    }

    /**
     * Only this task, and what it depends on. This and the next two may be called again, and add
     * up.
     */
    public Builder task(String id) {
      return add(RunOption.TASK, id);
    }

    /** Only this task and those beneath it, and what they depend on. */
    public Builder parent(String id) {
      return add(RunOption.PARENT, id);
    }

    /** Only the tasks with this label, and what they depend on. */
    public Builder label(String name) {
      return add(RunOption.LABEL, name);
    }

    /** A shell line to run when a person is newly needed, an agent retires or the run ends. */
    public Builder notify(String line) {
      return set(RunOption.NOTIFY, line);
    }

    /** The target branch. Default: the one that is checked out. */
    public Builder into(String branch) {
      return set(RunOption.INTO, branch);
    }

    /** Whether the target is the remote's branch, on which work lands by a push. */
    public Builder push(boolean push) {
      return set(RunOption.PUSH, push);
    }

    /** As {@link #push}, but each task lands by a pull request on GitHub, Gitea or Forgejo. */
    public Builder pr(boolean open) {
      return set(RunOption.PR, open);
    }

    /** Whether a {@linkplain #pr pull request} is merged once the forge's rules allow. */
    public Builder autoMerge(boolean merge) {
      return set(RunOption.AUTO_MERGE, merge);
    }

    /** Stands in for the remote's forge. */
    Builder forge(Forge forge) {
      this.forge = forge;
      return this;
    }

    /** The remote for {@link #push}. Default: that of the branch's upstream, or else origin. */
    public Builder remote(String name) {
      return set(RunOption.REMOTE, name);
    }

    /** The shell line that has to pass on all that lands. This or {@link #noCheck} is required. */
    public Builder check(String line) {
      return set(RunOption.CHECK, line);
    }

    /** Lands work unchecked, and never takes the gate {@code check}. */
    public Builder noCheck() {
      return set(RunOption.NO_CHECK, true);
    }

    /** A shell line that prepares a workspace, before each attempt, check and review. */
    public Builder setup(String line) {
      return set(RunOption.SETUP, line);
    }

    /** The limit of an attempt or a review. Default: an hour. */
    public Builder timeout(Duration limit) {
      return set(RunOption.TIMEOUT, limit);
    }

    /** The limit of the setup, and of the check. Default: 30 minutes. */
    public Builder checkTimeout(Duration limit) {
      return set(RunOption.CHECK_TIMEOUT, limit);
    }

    /** Whether to start although the target fails the setup or the check. */
    public Builder allowFailingTarget(boolean allow) {
      return set(RunOption.ALLOW_FAILING_TARGET, allow);
    }

    /**
     * Gives a review to work that changes a file which matches, as is done by default for the
     * check's own files. This and the next three may be called again.
     */
    public Builder protect(String glob) {
      return add(RunOption.PROTECT, glob);
    }

    /** Lets work change the files that match without a review. */
    public Builder unprotect(String glob) {
      return add(RunOption.UNPROTECT, glob);
    }

    /** Copies the project's untracked files that match into each workspace. They never land. */
    public Builder copy(String glob) {
      return add(RunOption.COPY, glob);
    }

    /** Lets the files that match, such as caches, outlive a workspace's task. They never land. */
    public Builder keep(String glob) {
      return add(RunOption.KEEP, glob);
    }

    /**
     * Sets a variable for every program. In its value, {@code {slot}} stands for a small number
     * that no other live program on the machine has.
     */
    public Builder env(String name, String value) {
      return set(RunOption.ENV, Map.of(name, value));
    }

    /** Leaves landed commits unsigned, whatever git's configuration says. */
    public Builder noSign() {
      return set(RunOption.NO_SIGN, true);
    }

    /** Skips the project's {@code pre-commit} and {@code commit-msg} hooks. */
    public Builder noHooks() {
      return set(RunOption.NO_HOOKS, true);
    }

    /** The time of pauses, notices and logs. Default: the system's. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** Gives the gate {@code review} to an agent, named as for {@link #with}. Default: a person. */
    public Builder reviewer(String name) {
      return set(RunOption.REVIEWER, name);
    }

    /**
     * Gives the gate {@code review} to a shell line, which writes its verdict to the result file.
     */
    public Builder reviewerCommand(String line) {
      return set(RunOption.REVIEWER_COMMAND, line);
    }

    /** After how many setbacks a task waits for a person. Default 3. */
    public Builder attempts(int attempts) {
      return set(RunOption.ATTEMPTS, attempts);
    }

    /** No attempt starts once this run has spent so many US dollars. */
    public Builder budget(BigDecimal dollars) {
      return set(RunOption.BUDGET, dollars);
    }

    /** No attempt starts once this run's agents have read and written so many tokens. */
    public Builder tokenBudget(long tokens) {
      return set(RunOption.TOKEN_BUDGET, tokens);
    }

    /** Whether to wait for new tasks when nothing can move. */
    public Builder stay(boolean stay) {
      return set(RunOption.STAY, stay);
    }

    /**
     * Where the workspaces lie. Default: {@code taskboard} in {@code XDG_STATE_HOME}, or in {@code
     * ~/.local/state}.
     */
    public Builder workspaces(Path folder) {
      return set(RunOption.WORKSPACES, folder.toAbsolutePath().toString());
    }

    /** What the names of the jobs start with. Default: the host's name. */
    public Builder machine(String name) {
      machine = Checks.id("Builder.machine", name);
      return this;
    }

    /** What the jobs can do, for tasks that ask for capabilities. */
    public Builder capabilities(Collection<String> names) {
      return set(RunOption.CAPABILITY, List.copyOf(names));
    }

    /** The variables of every program. Default: this process's. */
    public Builder environment(Map<String, String> variables) {
      environment = Map.copyOf(variables);
      return this;
    }

    /** More variables for agents and reviewers, such as those that lead to the board. */
    public Builder agentVariables(Map<String, String> variables) {
      boardVariables = Map.copyOf(variables);
      return this;
    }

    /** Makes the stdin of a {@link #command} from its claim. Default: the prompt. */
    public Builder input(Function<NextClaim, String> input) {
      this.input = input;
      return this;
    }

    /** Told of all that happens, one notice at a time and on the runner's threads. */
    public Builder listener(Consumer<Notice> listener) {
      this.listener = listener;
      return this;
    }

    /**
     * The runner.
     *
     * @throws BoardException if a choice is missing, or a program is not installed
     */
    public Runner build() {
      RunOptions options = defaults.overriddenBy(own);
      if (options.get(RunOption.CHECK) == null && !options.isOn(RunOption.NO_CHECK)) {
        throw UsualCheck.missing(SettingsFile.top(folder));
      }
      if (options.isOn(RunOption.AUTO_MERGE) && !options.isOn(RunOption.PR)) {
        throw Options.refusal(
            Options.named("autoMerge"), " goes only with ", Options.named("pr"), ".");
      }
      if (options.get(RunOption.REMOTE) != null
          && !options.isOn(RunOption.PUSH)
          && !options.isOn(RunOption.PR)) {
        throw Options.refusal(
            Options.named("remote"),
            " goes only with ",
            Options.named("push"),
            " or ",
            Options.named("pr"),
            ".");
      }
      return runner(options, NamedAgents.choose(options, folder, environment));
    }

    /** What plans a goal with these agents. It needs no check. */
    public PlanRunner buildPlanRunner() {
      RunOptions options = defaults.overriddenBy(own);
      return new PlanRunner(
          runner(options, NamedAgents.chooseForPlan(options, folder, environment)));
    }

    private Runner runner(RunOptions options, Lineup agents) {
      RunSettings settings =
          new RunSettings(
              options, agents, folder, options.workspaces(folder, environment), machine);
      if (board.isReadOnly()) {
        throw new BoardException(
            ErrorCode.READ_ONLY, "The board is open read-only, and a run changes it.");
      }
      return new Runner(
          this,
          settings,
          ProgramSettings.of(environment, boardVariables, input, options.value(RunOption.TIMEOUT))
              .withoutCredentials()
              .masking(settings.variables())
              .masking(SettingsFile.variablesIn(settings.setup() + "\n" + settings.check())));
    }

    private Builder set(RunOption<?> option, Object value) {
      own = own.with(option, value);
      return this;
    }

    private Builder add(RunOption<List<String>> option, String entry) {
      return set(option, Stream.concat(own.list(option).stream(), Stream.of(entry)).toList());
    }
  }
}
