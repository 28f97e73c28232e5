package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.internal.FilePatterns;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentSpec;
import dev.agentlaunchpad.board.runner.internal.agent.Permissions;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Globs;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.run.RunComponent;
import dev.agentlaunchpad.board.runner.internal.workspace.CopiedFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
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
  private final Path folder;
  private final @Nullable String into;
  private final boolean pushes;
  private final @Nullable String remote;
  private final RunSettings settings;
  private final ProgramSettings programs;
  private final Notices notices;
  private final Clock clock;
  private final StateTracker progress;
  private final Map<String, List<String>> globs = new HashMap<>();
  private final StopSignal stop = new StopSignal();

  private Runner(Builder builder, RunSettings settings, ProgramSettings programs) {
    this.board = builder.board;
    this.folder = builder.folder;
    this.into = builder.into;
    this.pushes = builder.pushes;
    this.remote = builder.remote;
    this.settings = settings;
    this.programs = programs;
    this.clock = builder.clock;
    this.notices = new Notices(builder.listener, clock);
    this.progress = new StateTracker(clock);
    builder.globs.forEach((option, typed) -> globs.put(option, List.copyOf(typed)));
  }

  /** Starts a runner for the git repository that holds this folder. */
  public static Builder builder(Board board, Path folder) {
    return new Builder(board, folder.toAbsolutePath());
  }

  /**
   * Runs until nothing more can move, or until {@link #stop}. Can be called once.
   *
   * @return whether every task is submitted or cancelled
   * @throws BoardException before any claim, if the repository or the target will not do
   */
  public boolean run() throws IOException, InterruptedException {
    Repository repository = Repository.find(folder, programs.environment());
    Target target = Target.of(repository, into, pushes, remote, programs.secrets());
    FilePatterns patterns =
        new FilePatterns(
            globs("protect", repository),
            globs("unprotect", repository),
            globs("copy", repository),
            globs("keep", repository));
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
            clock,
            progress,
            stop,
            notices)
        .dispatcher()
        .run();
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
    return progress.state();
  }

  private Globs globs(String option, Repository repository) throws IOException {
    return Globs.typed(
        "Builder." + option,
        globs.getOrDefault(option, List.of()),
        folder.toRealPath(),
        repository.top());
  }

  /** Makes {@link #run} stop its programs, save their work, release their tasks and return. */
  public void stop() {
    stop.request();
  }

  /** Builds a {@link Runner}. A bad value is refused by the call that takes it. */
  public static final class Builder {
    private final Board board;
    private final Path folder;
    private final Map<String, List<String>> globs = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    private boolean runsHooks = true;
    private boolean maySign = true;
    private Clock clock = Clock.systemUTC();
    private @Nullable AgentSpec known;
    private List<String> words = List.of();
    private @Nullable AgentSpec reviewer;
    private int jobs = 1;
    private int checks;
    private int checkRetries = 1;
    private @Nullable String into;
    private boolean pushes;
    private @Nullable String remote;
    private @Nullable String setup;
    private @Nullable String check;
    private boolean hasChosenCheck;
    private Duration timeout = Duration.ofHours(1);
    private Duration checkTimeout = Duration.ofMinutes(30);
    private boolean allowsFailingTarget;
    private int attempts = 3;
    private @Nullable BigDecimal budget;
    private boolean stays;
    private @Nullable Path workspaces;
    private @Nullable String machine;
    private @Nullable List<String> capabilities;
    private Map<String, String> environment = System.getenv();
    private Map<String, String> boardVariables = Map.of();
    private @Nullable Function<NextClaim, String> input;
    private Consumer<Notice> listener = notice -> {};

    private Builder(Board board, Path folder) {
      this.board = board;
      this.folder = folder;
    }

    /** The agent: {@code claude}, {@code codex}, {@code gemini} or {@code opencode}. */
    public Builder with(String name) {
      known = AgentSpec.builtIn("Builder.with", name);
      return this;
    }

    /**
     * Any program and its arguments as the agent; after {@link #with}, more arguments for that one.
     */
    public Builder command(List<String> words) {
      this.words = List.copyOf(words);
      return this;
    }

    /**
     * How many tasks are worked on at once. With 0, only others' work is checked and landed.
     * Default 1.
     */
    public Builder jobs(int jobs) {
      this.jobs = (int) Checks.range("Builder.jobs", jobs, 0, 256);
      return this;
    }

    /**
     * How many checks run at once. Default: the jobs, but at most half the cores and at least 1.
     */
    public Builder checks(int checks) {
      this.checks = (int) Checks.range("Builder.checks", checks, 1, 256);
      return this;
    }

    /**
     * How often a failed check runs again, with no other beside it, before it counts. Default 1.
     */
    public Builder checkRetries(int retries) {
      checkRetries = (int) Checks.range("Builder.checkRetries", retries, 0, 100);
      return this;
    }

    /** The target branch. Default: the one that is checked out. */
    public Builder into(String branch) {
      into = Checks.text("Builder.into", branch);
      return this;
    }

    /** Whether the target is the remote's branch, on which work lands by a push. */
    public Builder push(boolean push) {
      pushes = push;
      return this;
    }

    /** The remote for {@link #push}. Default: that of the branch's upstream, or else origin. */
    public Builder remote(String name) {
      remote = Checks.text("Builder.remote", name);
      return this;
    }

    /** The shell line that has to pass on all that lands. This or {@link #noCheck} is required. */
    public Builder check(String line) {
      check = Checks.text("Builder.check", line.strip());
      hasChosenCheck = true;
      return this;
    }

    /** Lands work unchecked, and never takes the gate {@code check}. */
    public Builder noCheck() {
      check = null;
      hasChosenCheck = true;
      return this;
    }

    /** A shell line that prepares a workspace, before each attempt, check and review. */
    public Builder setup(String line) {
      setup = Checks.text("Builder.setup", line);
      return this;
    }

    /** The limit of an attempt or a review. Default: an hour. */
    public Builder timeout(Duration limit) {
      timeout = Checks.duration("Builder.timeout", limit);
      return this;
    }

    /** The limit of the setup, and of the check. Default: 30 minutes. */
    public Builder checkTimeout(Duration limit) {
      checkTimeout = Checks.duration("Builder.checkTimeout", limit);
      return this;
    }

    /** Whether to start although the target fails the setup or the check. */
    public Builder allowFailingTarget(boolean allow) {
      allowsFailingTarget = allow;
      return this;
    }

    /**
     * Gives a review to work that changes a file which matches, as is done by default for the
     * check's own files. This and the next three may be called again.
     */
    public Builder protect(String glob) {
      return glob("protect", glob);
    }

    /** Lets work change the files that match without a review. */
    public Builder unprotect(String glob) {
      return glob("unprotect", glob);
    }

    /** Copies the project's untracked files that match into each workspace. They never land. */
    public Builder copy(String glob) {
      return glob("copy", glob);
    }

    /** Lets the files that match, such as caches, outlive a workspace's task. They never land. */
    public Builder keep(String glob) {
      return glob("keep", glob);
    }

    /**
     * Sets a variable for every program. In its value, {@code {slot}} stands for a small number
     * that no other live program on the machine has.
     */
    public Builder env(String name, String value) {
      if (!name.matches("[A-Za-z_]\\w*") || value.contains("\0")) {
        throw Checks.invalid(
            "Builder.env",
            " takes a variable's name and its value, and \"" + name + "\" is no name.");
      }
      variables.put(name, value);
      return this;
    }

    /** Leaves landed commits unsigned, whatever git's configuration says. */
    public Builder noSign() {
      maySign = false;
      return this;
    }

    /** Skips the project's {@code pre-commit} and {@code commit-msg} hooks. */
    public Builder noHooks() {
      runsHooks = false;
      return this;
    }

    /** The time of pauses, notices and logs. Default: the system's. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    private Builder glob(String option, String glob) {
      globs
          .computeIfAbsent(option, unused -> new ArrayList<>())
          .add(Checks.text("Builder." + option, glob.replace("\0", "")));
      return this;
    }

    /** Gives the gate {@code review} to one of the programs of {@link #with}. Default: a person. */
    public Builder reviewer(String name) {
      reviewer = AgentSpec.builtIn("Builder.reviewer", name);
      return this;
    }

    /**
     * Gives the gate {@code review} to a shell line, which writes its verdict to the result file.
     */
    public Builder reviewerCommand(String line) {
      reviewer = AgentSpec.shell(Checks.text("Builder.reviewerCommand", line), folder);
      return this;
    }

    /** After how many setbacks a task waits for a person. Default 3. */
    public Builder attempts(int attempts) {
      this.attempts = (int) Checks.range("Builder.attempts", attempts, 1, Integer.MAX_VALUE);
      return this;
    }

    /** No attempt starts once this run has spent so many US dollars, or a cost is unknown. */
    public Builder budget(BigDecimal dollars) {
      if (dollars.signum() <= 0) {
        throw Checks.invalid("Builder.budget", " must be more than 0.");
      }
      budget = dollars;
      return this;
    }

    /** Whether to wait for new tasks when nothing can move. */
    public Builder stay(boolean stay) {
      stays = stay;
      return this;
    }

    /**
     * Where the workspaces lie. Default: {@code taskboard} in {@code XDG_STATE_HOME}, or in {@code
     * ~/.local/state}.
     */
    public Builder workspaces(Path folder) {
      workspaces = folder.toAbsolutePath();
      return this;
    }

    /** What the names of the jobs start with. Default: the host's name. */
    public Builder machine(String name) {
      machine = Checks.id("Builder.machine", name);
      return this;
    }

    /** What the jobs can do, for tasks that ask for capabilities. */
    public Builder capabilities(Collection<String> names) {
      capabilities = Checks.ids("Builder.capabilities", names);
      return this;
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
      if (!hasChosenCheck) {
        throw Options.refusal(
            "Give the project's check with ",
            Options.named("check"),
            ", or ",
            Options.named("noCheck"),
            ".");
      }
      if (jobs > 0 && known == null && words.isEmpty()) {
        throw Options.refusal(
            "Name the agent: a known one by ",
            Options.named("with"),
            ", or any program by ",
            Options.named("command"),
            ".");
      }

      if (board.isReadOnly()) {
        throw new BoardException(
            ErrorCode.READ_ONLY, "The board is open read-only, and a run changes it.");
      }
      Permissions permissions = Permissions.of(check, List.of());
      AgentProgram agent = null;
      if (jobs > 0) {
        agent =
            AgentProgram.of(
                known == null ? AgentSpec.command(words) : known.withArgs(words),
                permissions,
                folder,
                environment);
      }
      RunSettings settings =
          new RunSettings(
              agent,
              jobs,
              reviewer == null ? null : AgentProgram.of(reviewer, permissions, folder, environment),
              setup,
              check,
              checks > 0
                  ? checks
                  : Math.max(1, Math.min(jobs, Runtime.getRuntime().availableProcessors() / 2)),
              checkRetries,
              checkTimeout,
              allowsFailingTarget,
              runsHooks,
              maySign,
              Map.copyOf(variables),
              attempts,
              budget,
              stays,
              workspaces != null ? workspaces : defaultWorkspaces(environment),
              machine,
              capabilities);
      return new Runner(
          this,
          settings,
          ProgramSettings.of(environment, boardVariables, input, timeout)
              .withoutCredentials()
              .masking(variables));
    }
  }
}
