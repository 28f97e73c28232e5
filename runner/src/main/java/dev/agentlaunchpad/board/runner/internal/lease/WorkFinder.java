package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.attempt.Attempt;
import dev.agentlaunchpad.board.runner.internal.attempt.SharedWork;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.order.Scope;
import dev.agentlaunchpad.board.runner.internal.queue.ConflictHolds;
import dev.agentlaunchpad.board.runner.internal.run.OtherClones;
import dev.agentlaunchpad.board.runner.internal.run.Presence;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Which work is this run's to take, and what it is waiting for when there is none. */
@Singleton
public final class WorkFinder {
  private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

  private final Board board;
  private final SharedWork shared;
  private final OtherClones clones;
  private final Presence presence;
  private final Scope scope;
  private final RunSettings settings;
  private final Target target;
  private final Workspaces workspaces;
  private final RankedPicker picker;
  private final CircuitBreaker breaker;
  private final Roster roster;
  private final ConflictHolds holds;
  private final Notices notices;

  /** Hand-ins that are known to be in this repository. */
  private final Set<String> commits = ConcurrentHashMap.newKeySet();

  /** The hand-ins that were not here at the last look, with its time. */
  private final Map<String, Long> missing = new ConcurrentHashMap<>();

  @Inject
  WorkFinder(
      Board board,
      SharedWork shared,
      OtherClones clones,
      Presence presence,
      Scope scope,
      RunSettings settings,
      Target target,
      Workspaces workspaces,
      RankedPicker picker,
      CircuitBreaker breaker,
      Roster roster,
      ConflictHolds holds,
      Notices notices) {
    this.holds = holds;
    this.board = board;
    this.shared = shared;
    this.clones = clones;
    this.presence = presence;
    this.scope = scope;
    this.settings = settings;
    this.target = target;
    this.workspaces = workspaces;
    this.picker = picker;
    this.breaker = breaker;
    this.roster = roster;
    this.notices = notices;
  }

  public @Nullable NextClaim claimTask(Workspace workspace) throws IOException {
    scope.catchUp();
    Predicate<Task> mayStart = holds.mayStart();
    workspace.repository().register();
    Set<String> busy = busyTasks();
    ClaimOptions.Builder options =
        ClaimOptions.builder()
            .capabilities(settings.agents().capabilities())
            .worktree(workspace.folder().toString());
    try {
      NextClaim claim =
          picker.claim(
              workspace.agentId(),
              presence.jobs(),
              options,
              task ->
                  isOurs(task)
                      && !busy.contains(task.id())
                      && mayStart.test(task)
                      && roster.agentFor(task) != null);
      return claim == null ? null : found(claim);
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      notices.warnOnce(
          "Passing over a task that names a repository. " + e.withoutAdvice().getMessage());
      return null;
    }
  }

  /** Spares a look for a commit that a job has just made. */
  public void noteCommit(String commit) {
    commits.add(commit);
  }

  /** The work that is free at the gates of the queue, as outlines. */
  public List<Task> handIns(Workspace workspace) throws IOException {
    return atGates(
        workspace,
        task ->
            (task.gate() == Gate.LAND && task.pullRequestStage() == null)
                || (task.gate() == Gate.CHECK && settings.check() != null));
  }

  public @Nullable NextClaim claimReview(Workspace workspace) throws IOException {
    Set<String> ids =
        atGates(workspace, task -> task.gate() == Gate.REVIEW && !breaker.leavesToPerson(task))
            .stream()
            .map(Task::id)
            .collect(toSet());
    ClaimOptions options =
        ClaimOptions.builder().gate(Gate.REVIEW).only(task -> ids.contains(task.id())).build();
    return ids.isEmpty() ? null : found(board.worker(workspace.agentId()).claimNext(options));
  }

  private List<Task> atGates(Workspace workspace, Predicate<Task> wanted) throws IOException {
    List<Task> waiting =
        board.queries().outlines(TaskFilter.builder().status(Status.IN_REVIEW).build()).stream()
            .filter(task -> task.lease() == null && wanted.test(task))
            .toList();
    scope.catchUp();
    Set<String> busy = waiting.isEmpty() ? Set.of() : busyTasks();
    List<Task> free = new ArrayList<>();
    for (Task task : waiting) {
      String commit = commitOf(task);
      if (isOurs(task)
          && !busy.contains(task.id())
          && (commit == null || commits.contains(commit) || lookFor(workspace, commit, task))) {
        free.add(task);
      }
    }
    return free;
  }

  /** What may yet move by itself or by another's hand, in a sentence; null if nothing can. */
  public @Nullable String awaited(Summary summary) throws IOException {
    Set<String> busy = busyTasks();
    return scope.unfinished(summary).stream()
        .map(task -> awaited(task, busy))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable String awaited(Task task, Set<String> busy) {
    Lease lease = task.lease();
    Gate gate = task.gate();
    String id = Wire.shellWord(task.id());
    if (lease != null) {
      return "Waiting for " + lease.agentId() + ", who holds " + id + ".";
    }
    if (!isOurs(task) || breaker.leavesToPerson(task)) {
      return null;
    }
    if (task.isReady() && presence.isPaused() && settings.jobs() > 0) {
      return "Paused. To go on: taskboard resume";
    }
    AgentProgram paused = task.isReady() || gate == Gate.REVIEW ? roster.awaitedFor(task) : null;
    if (paused != null) {
      return "Waiting for the pause of " + paused.name() + " to end.";
    }
    if (gate == Gate.REVIEW && Stream.ofNullable(settings.reviewer()).anyMatch(roster::isRetired)) {
      return null;
    }
    if (gate == Gate.REVIEW && settings.reviewer() == null) {
      return "Waiting for a person to review " + id + ": taskboard approve " + id + " --agent NAME";
    }
    if (gate == Gate.CHECK && settings.check() == null) {
      return "Waiting for someone to check " + id + ", as this run has no check.";
    }
    if (task.pullRequestStage() != null && !settings.opensPullRequests()) {
      notices.warnOnce(id + " has a pull request, which only a run that opens those follows.");
      return null;
    }
    if (task.pullRequestStage() != null) {
      return "Waiting for the pull request of " + id + ".";
    }
    if (gate != null && task.reason() != null) {
      return "Waiting for a person, as " + id + " cannot land yet.";
    }
    if (gate != null) {
      return missing.containsKey(requireNonNullElse(commitOf(task), "")) && !isComing(task)
          ? null
          : "Waiting for another runner, to go on with " + id + ".";
    }
    if (task.retryAt() != null) {
      return "Waiting until " + Wire.time(task.retryAt()) + ", to retry " + id + ".";
    }
    if (task.isReady() && settings.jobs() == 0) {
      return "Waiting for other agents to hand in work.";
    }
    return task.isReady() && busy.contains(task.id())
        ? "Waiting for another runner to put " + id + " away."
        : null;
  }

  private boolean lookFor(Workspace workspace, String commit, Task task) throws IOException {
    Git git = workspace.git();
    Long lookedAt = missing.get(commit);
    if (lookedAt != null && System.nanoTime() - lookedAt < LOOK_AGAIN.toNanos()) {
      return false;
    }
    if (git.ask("cat-file", "-e", commit + "^{commit}").isOk()
        || shared.fetchHandIn(git, task)
        || (lookedAt == null && Target.landing(git, null, target.tip(git), commit) != null)) {
      missing.remove(commit);
      commits.add(commit);
      return true;
    }
    missing.put(commit, System.nanoTime());
    if (!isComing(task)) {
      notices.warnOnce(
          "Passing over %s: its commit %s is not in this repository. Fetch it, or reject the work."
              .formatted(task.id(), commit));
    }
    return false;
  }

  /** Whether the runner that has a hand-in's commit is live, and so will share or land it. */
  private boolean isComing(Task task) {
    return clones.isLiveElsewhere(requireNonNull(task.submission()).agentId());
  }

  /** Whether this run takes the next step on a task that the board lists as needing a person. */
  public boolean goesOnWith(Task task) {
    if (task.gate() == Gate.REVIEW) {
      AgentProgram reviewer = settings.reviewer();
      return reviewer != null && !roster.isRetired(reviewer) && !breaker.leavesToPerson(task);
    }
    return task.isReady()
        || task.status() == Status.CLAIMED
        || (task.gate() != null && task.reason() == null && task.pullRequestStage() == null);
  }

  public boolean isOurs(Task task) {
    return scope.has(task) && (task.target() == null || task.target().equals(target.label()));
  }

  /** Read before a claim, since files must not be read while the board is locked. */
  private Set<String> busyTasks() throws IOException {
    return Attempt.tasksIn(workspaces.slotFolders());
  }

  private static @Nullable String commitOf(Task task) {
    return requireNonNull(task.submission()).commitHash();
  }

  /** An attempt may have begun and ended its lease since the slots were read, or a pause begun. */
  private @Nullable NextClaim found(NextClaim answer) throws IOException {
    Task task = answer.task();
    if (task != null
        && (busyTasks().contains(task.id()) || (task.gate() == null && presence.readOrders()))) {
      board.worker(requireNonNull(task.lease()).agentId()).release(task.id(), null);
      return null;
    }
    return task == null ? null : answer;
  }
}
