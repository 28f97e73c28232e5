package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.KnownAgent;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Repository;
import dev.agentlaunchpad.board.runner.internal.git.Target;
import dev.agentlaunchpad.board.runner.internal.run.RunComponent;
import dev.agentlaunchpad.board.runner.internal.run.RunSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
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
  private final RunSettings settings;
  private final ProgramSettings programs;
  private final Notices notices;
  private final StopSignal stop = new StopSignal();

  private Runner(Builder builder, RunSettings settings, ProgramSettings programs) {
    this.board = builder.board;
    this.folder = builder.folder;
    this.into = builder.into;
    this.settings = settings;
    this.programs = programs;
    this.notices = new Notices(builder.listener);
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
    Target target = Target.of(repository, into);
    return RunComponent.factory()
        .create(board, settings, programs, repository, target, stop, notices)
        .dispatcher()
        .run();
  }

  /** Makes {@link #run} stop its programs, save their work, release their tasks and return. */
  public void stop() {
    stop.request();
  }

  /** Builds a {@link Runner}. A bad value is refused by the call that takes it. */
  public static final class Builder {
    private final Board board;
    private final Path folder;
    private final List<String> protect = new ArrayList<>();
    private @Nullable KnownAgent known;
    private List<String> words = List.of();
    private @Nullable AgentProgram reviewer;
    private int jobs = 1;
    private @Nullable String into;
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
      known = Loose.word("Builder.with", name, KnownAgent.class);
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

    /** The target branch. Default: the one that is checked out. */
    public Builder into(String branch) {
      into = Checks.text("Builder.into", branch);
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

    /** A shell line that prepares a worktree, before each attempt and each check. */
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

    /** Gives a review to work that changes a file which matches. May be called again. */
    public Builder protect(String glob) {
      if (Checks.text("Builder.protect", glob)
          .matches("(?s).*(\\{.*,.*}|(^|/)\\.\\.(/|$)).*|\\./?|/")) {
        throw Checks.invalid(
            "Builder.protect takes a path or a glob inside the project, without braces; repeat it for each.");
      }
      protect.add(glob);
      return this;
    }

    /** Gives the gate {@code review} to one of the programs of {@link #with}. Default: a person. */
    public Builder reviewer(String name) {
      reviewer = Loose.word("Builder.reviewer", name, KnownAgent.class).program(List.of(), null);
      return this;
    }

    /**
     * Gives the gate {@code review} to a shell line, which writes its verdict to the result file.
     */
    public Builder reviewerCommand(String line) {
      reviewer = AgentProgram.shell(Checks.text("Builder.reviewerCommand", line), folder);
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
        throw Checks.invalid("Builder.budget must be more than 0.");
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
     * Where the worktrees lie. Default: {@code taskboard} in {@code XDG_STATE_HOME}, or in {@code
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
        throw Checks.invalid("Give the project's check with Builder.check, or Builder.noCheck.");
      }
      if (jobs > 0 && known == null && words.isEmpty()) {
        throw Checks.invalid(
            "Name the agent: a known one by Builder.with, or any program by Builder.command.");
      }

      if (board.isReadOnly()) {
        throw new BoardException(
            ErrorCode.READ_ONLY, "The board is open read-only, and a run changes it.");
      }
      AgentProgram agent = null;
      if (jobs > 0) {
        agent =
            (known == null ? AgentProgram.of(words) : known.program(words, check))
                .locate(folder, environment);
      }
      RunSettings settings =
          new RunSettings(
              agent,
              jobs,
              reviewer == null ? null : reviewer.locate(folder, environment),
              setup,
              check,
              checkTimeout,
              allowsFailingTarget,
              List.copyOf(protect),
              attempts,
              budget,
              stays,
              workspaces != null ? workspaces : RunSettings.defaultWorkspaces(environment),
              machine,
              capabilities);
      return new Runner(
          this,
          settings,
          new ProgramSettings(Git.neutral(environment), boardVariables, input, timeout));
    }
  }
}
