package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dagger.assisted.Assisted;
import dagger.assisted.AssistedFactory;
import dagger.assisted.AssistedInject;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.LruCache;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.attempt.Change;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.PublishResult;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.Commit;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.order.WorkOrder;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out what the {@link QueuePlanner} decides, and tells it what has changed on the board and
 * in git. One thread uses it, and only checks run beside that.
 */
final class MergeQueue {

  @AssistedFactory
  interface Factory {
    MergeQueue in(Workspace workspace, Consumer<CheckSlots.Ended> mailbox);
  }

  private final Workspace workspace;
  private final Consumer<CheckSlots.Ended> mailbox;
  private final Board board;
  private final Target target;
  private final Destination destination;
  private final Admission admission;
  private final LandingCommit commits;
  private final CheckSlots slots;
  private final Publisher publisher;
  private final Lander lander;
  private final @Nullable PullRequestPublisher pullRequests;
  private final ConflictHolds holds;
  private final WorkOrder order;
  private final WaitReporter waits;
  private final QueuePlanner planner;
  private final Map<String, QueueEntry> entries = new LinkedHashMap<>();
  private final Map<Integer, QueueEntry> checks = new HashMap<>();
  private final Deque<QueuePlanner.Action> actions = new ArrayDeque<>();

  /** The commits that work may be built on, by id. */
  private final Map<String, Commit> bases = LruCache.of(4096);

  @AssistedInject
  MergeQueue(
      @Assisted Workspace workspace,
      @Assisted Consumer<CheckSlots.Ended> mailbox,
      Board board,
      RunSettings settings,
      Target target,
      Destination destination,
      Admission admission,
      LandingCommit commits,
      CheckSlots slots,
      Publisher publisher,
      Lander lander,
      PullRequestPublisher pullRequests,
      ConflictHolds holds,
      WorkOrder order,
      WaitReporter waits) {
    this.workspace = workspace;
    this.mailbox = mailbox;
    this.board = board;
    this.target = target;
    this.destination = destination;
    this.admission = admission;
    this.commits = commits;
    this.slots = slots;
    this.publisher = publisher;
    this.lander = lander;
    this.pullRequests = settings.opensPullRequests() ? pullRequests : null;
    this.holds = holds;
    this.order = order;
    this.waits = waits;
    this.planner =
        new QueuePlanner(
            "",
            settings.checks(),
            settings.checkRetries(),
            (one, other) -> order.comparator().compare(entry(one).task, entry(other).task));
  }

  /** Takes in the hand-ins that are free at its gates now. */
  void update(List<Task> handIns) throws IOException {
    order.catchUp();
    Map<String, Task> present = new LinkedHashMap<>();
    handIns.forEach(task -> present.put(task.id(), task));
    for (QueueEntry entry : List.copyOf(entries.values())) {
      Task now = present.get(entry.task.id());
      if (now == null || !QueueEntry.isSameHandIn(entry.task, now)) {
        drop(entry);
      }
    }
    if (planner.tip().isEmpty() && !handIns.isEmpty()) {
      lookAtTarget();
    }
    ConflictHolds.Held held = holds.read();
    for (Task outline : handIns) {
      if (!entries.containsKey(outline.id())) {
        Task task = board.status(outline.id());
        if (task.gate() == null
            || task.pullRequestStage() != null
            || !QueueEntry.isSameHandIn(task, outline)) {
          continue;
        }
        entries.put(task.id(), new QueueEntry(task));
        if (task.reason() != null) {
          waits.report(workspace, entry(task.id()), null);
        }
      }
      QueueEntry entry = entry(outline.id());
      waits.lookIfDue(workspace, entry);
      plan(
          entry,
          entry.obstacle == null
              && !(entry.task.gate() == Gate.LAND
                  && held.keepsFromLanding(outline.id(), FileChange.paths(entry.files))));
    }
  }

  void lookAtTarget() throws IOException {
    noteTip(destination.tip(workspace.git()));
  }

  /** Tells the board that the work is looked after, however long the checks take. */
  void reportAlive() {
    entries.values().stream()
        .filter(entry -> entry.obstacle == null)
        .forEach(entry -> waits.report(workspace, entry, null));
  }

  void take(CheckSlots.Ended ended) {
    QueueEntry entry = requireNonNull(checks.remove(ended.run()));
    boolean hasPassed = ended.result() == CheckResult.PASSED || ended.result() == CheckResult.FLAKY;
    if (hasPassed) {
      entry.isFlaky = ended.result() == CheckResult.FLAKY;
    }
    if (ended.failure() != null) {
      entry.failure = ended.failure();
    }
    tell(new QueuePlanner.Checked(ended.run(), hasPassed));
  }

  /** Carries out the next action; false if there is none. */
  boolean step() throws IOException, InterruptedException {
    // A build takes longest, and must not keep a slot or a landing waiting.
    QueuePlanner.Action action =
        actions.stream()
            .filter(next -> !(next instanceof QueuePlanner.Build))
            .findFirst()
            .orElse(actions.peek());
    actions.remove(action);
    if (action instanceof QueuePlanner.Build build) {
      build(build);
    } else if (action instanceof QueuePlanner.Publish publish) {
      publish(publish);
    } else if (action instanceof QueuePlanner.Check check) {
      start(check);
    } else if (action instanceof QueuePlanner.Cancel cancel) {
      slots.cancel(cancel.run());
    } else if (action instanceof QueuePlanner.Blame blame) {
      blame(blame.id());
    }
    return action != null;
  }

  boolean hasActions() {
    return !actions.isEmpty();
  }

  /** Whether anything is under way that will move by itself. */
  boolean isBusy() {
    return planner.isChecking() || !planner.stages().isEmpty();
  }

  List<RunState.Queued> state() {
    Map<String, QueuePlanner.Stage> stages = planner.stages();
    return Stream.concat(stages.keySet().stream(), entries.keySet().stream())
        .distinct()
        .map(id -> new RunState.Queued(entry(id).task, QueueEntry.shown(stages.get(id))))
        .toList();
  }

  private void build(QueuePlanner.Build build) throws IOException {
    QueueEntry entry = entries.get(build.id());
    if (entry == null || !planner.wants(build)) {
      return;
    }
    Git git = workspace.git();
    TaskBranch branch = TaskBranch.read(git, target, entry.task);
    noteTip(branch.targetTip());
    Commit onto = requireNonNull(bases.get(build.onto()));
    entry.result = admission.admit(git, entry.task, branch, onto);
    entry.onto = onto.id();
    String commit = null;
    if (entry.result instanceof Admission.Candidate candidate) {
      commit = commits.create(git, entry.task, candidate, /* mayLand= */ true);
      bases.put(
          commit, new Commit(commit, candidate.change().tree(), List.of(onto.id()), "", "", ""));
      entry.commit = commit;
      entry.files = candidate.files();
    }
    tell(
        new QueuePlanner.Built(
            build.id(), onto.id(), commit, commit != null && slots.hasPassed(commit)));
  }

  private void start(QueuePlanner.Check check) throws IOException, InterruptedException {
    QueueEntry entry = entries.get(check.id());
    if (entry == null
        || !entry.commit.equals(check.commit())
        || actions.contains(new QueuePlanner.Cancel(check.run()))) {
      tell(new QueuePlanner.Checked(check.run(), false));
      return;
    }
    Change change = entry.candidate().change();
    checks.put(check.run(), entry);
    slots.start(
        check.run(),
        entry.task,
        check.commit(),
        change,
        change.base().id().equals(planner.tip()),
        mailbox);
  }

  private void publish(QueuePlanner.Publish publish) throws IOException, InterruptedException {
    QueueEntry entry = entries.get(publish.id());
    if (entry == null
        || planner.stages().get(publish.id()) != QueuePlanner.Stage.PUBLISHING
        || !entry.commit.equals(publish.commit())) {
      return;
    }
    if (entry.task.gate() == Gate.CHECK) {
      publisher.passCheck(workspace, entry.task, entry.candidate());
      drop(entry);
      return;
    }
    PublishResult result =
        pullRequests != null
            ? pullRequests.publish(workspace, entry.task, entry.candidate(), entry.commit)
            : lander.land(workspace, planner.passedInARow().stream().map(this::entry).toList());
    if (result instanceof PublishResult.Moved moved) {
      for (String id : planner.passedInARow()) {
        if (!planner.tip().equals(moved.tip())) {
          tell(new QueuePlanner.Landed(id));
          entries.remove(id);
        }
      }
    } else if (result instanceof PublishResult.Blocked blocked) {
      plan(entry, false);
      waits.reportBlocked(workspace, entry, blocked.reason());
    } else if (result instanceof PublishResult.Pending) {
      drop(entry);
    } else {
      lookAtTarget();
      tell(new QueuePlanner.Outdated(publish.id()));
    }
  }

  private void blame(String id) throws IOException, InterruptedException {
    QueueEntry entry = entries.get(id);
    if (entry == null || entry.result == null || planner.stages().containsKey(id)) {
      return;
    }
    entries.remove(id);
    // The target may have been mended since the last look at it.
    if (!destination.currentTip(workspace.git()).id().equals(entry.onto)
        && entry.task.gate() == Gate.LAND) {
      return;
    }
    Admission.Result result = requireNonNull(entry.result);
    Gate gate = requireNonNull(entry.task.gate());
    publisher.settle(
        workspace,
        entry.task,
        result instanceof Admission.Candidate
            ? new Admission.Refused(Verdict.reject(gate, entry.failure), Set.of())
            : result);
  }

  private void noteTip(Commit tip) {
    bases.put(tip.id(), tip);
    if (!tip.id().equals(planner.tip())) {
      tell(new QueuePlanner.TargetMoved(tip.id()));
    }
  }

  private void plan(QueueEntry entry, boolean isPlanned) {
    String id = entry.task.id();
    if (isPlanned != entry.isPlanned) {
      entry.isPlanned = isPlanned;
      // Pull requests are merged in any order, so none is built on another.
      tell(
          isPlanned
              ? new QueuePlanner.Added(id, entry.task.gate() == Gate.LAND && pullRequests == null)
              : new QueuePlanner.Removed(id));
    }
  }

  private void drop(QueueEntry entry) {
    plan(entry, false);
    entries.remove(entry.task.id());
  }

  private void tell(QueuePlanner.Event event) {
    actions.addAll(planner.on(event));
  }

  private QueueEntry entry(String id) {
    return requireNonNull(entries.get(id));
  }
}
