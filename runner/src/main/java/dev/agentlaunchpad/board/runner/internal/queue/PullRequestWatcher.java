package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.forge.Forge;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequest;
import dev.agentlaunchpad.board.runner.internal.forge.PullRequestStatus;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;

/**
 * Follows the pull requests that the board knows of, whoever opened them. It leases a task only for
 * the moment in which it acts, so any number of runners can watch.
 */
final class PullRequestWatcher {
  private static final Duration PER_PULL_REQUEST = Duration.ofMillis(500);
  private static final Duration SLOWEST = Duration.ofMinutes(1);

  private final Board board;
  private final Target target;
  private final ForgeCalls forge;
  private final PullRequestPublisher opener;
  private final PullRequestBranches branches;
  private final PullRequestTurn turn;
  private final Publisher publisher;

  /** The tasks whose pull requests may be open, by id. */
  private final Map<String, Task> watched = new HashMap<>();

  private long seen = -1;
  private long changedAtNanos = System.nanoTime();
  private long polledAtNanos = changedAtNanos - Duration.ofDays(1).toNanos();

  @Inject
  PullRequestWatcher(
      Board board,
      Target target,
      ForgeCalls forge,
      PullRequestPublisher opener,
      PullRequestBranches branches,
      PullRequestTurn turn,
      Publisher publisher) {
    this.board = board;
    this.target = target;
    this.forge = forge;
    this.opener = opener;
    this.branches = branches;
    this.turn = turn;
    this.publisher = publisher;
  }

  /** The time between polls. It grows with their size, and while nothing happens. */
  static Duration interval(int open, Duration quietFor) {
    Duration bySilence = Collections.min(List.of(quietFor.dividedBy(2), SLOWEST));
    return Collections.max(List.of(PER_PULL_REQUEST.multipliedBy(open), bySilence));
  }

  /** Does what is due, given the board's last event. */
  void look(Workspace workspace, long sequence) throws IOException, InterruptedException {
    if (sequence != seen) {
      readBoard();
      seen = sequence;
    }
    List<Task> open = new ArrayList<>();
    for (Task task : List.copyOf(watched.values())) {
      if (forge.isPaused()) {
        return;
      } else if (task.status().isFinal()) {
        close(workspace, task);
      } else if (task.pullRequestStage() == PullRequestStage.PUSHED) {
        try (HeldLease lease = publisher.lease(workspace.agentId(), task)) {
          if (lease != null) {
            opener.open(lease);
          }
        }
      } else if (task.pullRequestStage() != null) {
        open.add(task);
      }
    }
    long now = System.nanoTime();
    if (!open.isEmpty()
        && now - polledAtNanos
            >= interval(open.size(), Duration.ofNanos(now - changedAtNanos)).toNanos()) {
      polledAtNanos = now;
      poll(workspace, open);
    }
  }

  void sync(Git git) throws IOException {
    branches.tryFetch(git);
  }

  private void poll(Workspace workspace, List<Task> open) throws IOException, InterruptedException {
    Set<Long> numbers = open.stream().map(PullRequestWatcher::number).collect(toSet());
    List<PullRequestStatus> statuses = forge.ask(on -> on.statuses(numbers));
    if (statuses != null) {
      Map<Long, PullRequestStatus> byNumber = new HashMap<>();
      statuses.forEach(status -> byNumber.put(status.pullRequest().number(), status));
      turn.beginPoll();
      for (Task task : open) {
        turn.take(workspace, task, byNumber.get(number(task)));
      }
    }
  }

  /** For a task that was cancelled, or finished without its pull request. */
  private void close(Workspace workspace, Task task) throws IOException, InterruptedException {
    String url = forge.ask(on -> closeIfOpen(on, task));
    if (url != null) {
      // Without a head it is not looked at again, so a person may reopen it.
      board
          .worker(workspace.agentId())
          .reportPullRequest(task.id(), url.isEmpty() ? null : url, null, null, null);
      watched.remove(task.id());
    }
  }

  /** Gives the address of the task's pull request; empty if it has none. */
  private String closeIfOpen(Forge on, Task task) throws IOException, InterruptedException {
    PullRequest pull = on.find(branches.name(task), target.branch()).orElse(null);
    if (pull != null && pull.state() == PullRequest.State.OPEN) {
      on.close(pull.number());
    }
    return pull == null ? "" : pull.url();
  }

  private void readBoard() {
    // Tasks may have been cancelled while no run was live.
    TaskFilter filter = TaskFilter.builder().status(seen < 0 ? null : Status.IN_REVIEW).build();
    Map<String, Task> tasks = new HashMap<>();
    board.queries().outlines(filter).forEach(task -> tasks.put(task.id(), task));
    for (String id : watched.keySet()) {
      tasks.computeIfAbsent(id, unused -> board.queries().find(id).orElse(null));
    }
    tasks
        .values()
        .removeIf(
            task ->
                task.pullRequestHead() == null
                    || !target.label().equals(task.target())
                    || (task.submission() != null && task.submission().landedCommit() != null));
    if (!states(tasks).equals(states(watched))) {
      changedAtNanos = System.nanoTime();
    }
    watched.clear();
    watched.putAll(tasks);
  }

  private static Set<String> states(Map<String, Task> tasks) {
    return tasks.values().stream()
        .map(task -> task.pullRequestHead() + task.reason())
        .collect(toSet());
  }

  /** Every forge ends a pull request's address with its number. */
  private static long number(Task task) {
    String url = requireNonNull(task.pullRequest());
    return Long.parseLong(url.substring(url.lastIndexOf('/') + 1));
  }
}
