package dev.agentlaunchpad.board.runner.internal.queue;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.attempt.TaskBranch;
import dev.agentlaunchpad.board.runner.internal.destination.Destination;
import dev.agentlaunchpad.board.runner.internal.destination.PublishResult;
import dev.agentlaunchpad.board.runner.internal.destination.Remote;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.git.Ref;
import dev.agentlaunchpad.board.runner.internal.git.Trees;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javax.inject.Inject;

/** Moves the target to commits that have passed. */
final class Lander {
  /** A lock that one of the person's commands holds is gone by then. */
  private static final List<Long> RETRY_MILLIS = List.of(20L, 80L, 400L);

  private final Target target;
  private final Destination destination;
  private final Admission admission;
  private final ConflictHolds holds;
  private final Publisher publisher;

  @Inject
  Lander(
      Target target,
      Destination destination,
      Admission admission,
      ConflictHolds holds,
      Publisher publisher) {
    this.target = target;
    this.destination = destination;
    this.admission = admission;
    this.holds = holds;
    this.publisher = publisher;
  }

  /**
   * Lands commits that have passed, each built on the one before. One move of the target serves as
   * many as can go now, since a push can take longer than a check. Any result but a move is the
   * first one's. That is stale if the target or the work has changed since.
   */
  PublishResult land(Workspace workspace, List<QueueEntry> passed)
      throws IOException, InterruptedException {
    PublishResult result = landTogether(workspace, passed);
    return result instanceof PublishResult.Blocked && passed.size() > 1
        ? landTogether(workspace, passed.subList(0, 1))
        : result;
  }

  private PublishResult landTogether(Workspace workspace, List<QueueEntry> passed)
      throws IOException, InterruptedException {
    Git git = workspace.git();
    String base = passed.get(0).onto;
    List<HeldLease> held = new ArrayList<>();
    try {
      Ref from = null;
      for (QueueEntry entry : passed) {
        TaskBranch now = TaskBranch.read(git, target, entry.task);
        boolean isCurrent =
            now.targetTip().id().equals(base)
                && !admission.isOutdated(entry.task, entry.candidate(), now);
        if (!isCurrent || !leaseToLand(workspace, entry, held)) {
          break;
        }
        from = now.target();
      }
      if (from == null) {
        return new PublishResult.Stale();
      }
      QueueEntry last = passed.get(held.size() - 1);
      List<FileChange> files = held.size() == 1 ? last.files : Trees.diff(git, base, last.commit);
      PublishResult result = publish(workspace, held, from, last.commit, files);
      for (int i = 0; i < held.size(); i++) {
        QueueEntry entry = passed.get(i);
        if (result instanceof PublishResult.Moved) {
          publisher.passLanded(
              held.get(i), entry.candidate().branch(), entry.commit, remarks(entry));
        } else {
          held.get(i).release();
        }
      }
      return result;
    } finally {
      held.forEach(HeldLease::close);
    }
  }

  /** Adds its lease to those that are held, unless it cannot land now. */
  private boolean leaseToLand(Workspace workspace, QueueEntry entry, List<HeldLease> held)
      throws InterruptedException {
    Task task = entry.task;
    HeldLease lease = publisher.lease(workspace.agentId(held.size()), task);
    if (lease == null) {
      return false;
    }
    held.add(lease);
    if (task.target() == null) {
      // After a kill, a runner for another branch must not land it a second time.
      lease.retrying(worker -> worker.addGates(task.id(), Set.of(), target.label()));
    }
    if (holds.read().keepsFromLanding(task.id(), FileChange.paths(entry.files))) {
      lease.release();
      lease.close();
      held.remove(lease);
    }
    return held.contains(lease);
  }

  private static String remarks(QueueEntry entry) {
    List<String> editors = entry.candidate().change().editors();
    return (entry.isFlaky ? " Its check failed at first, and is flaky." : "")
        + (editors.isEmpty()
            ? ""
            : " It includes commits to its branch by " + Notices.some(editors) + ".");
  }

  private PublishResult publish(
      Workspace workspace, List<HeldLease> held, Ref from, String commit, List<FileChange> files)
      throws IOException, InterruptedException {
    BooleanSupplier isLeased =
        () -> held.stream().allMatch(lease -> lease.look() == HeldLease.Standing.HELD);
    PublishResult result;
    try {
      result = destination.publish(workspace, from, commit, files, isLeased);
    } catch (Remote.Refusal refusal) {
      if (held.size() == 1) {
        throw refusal;
      }
      // The remote may object to one commit alone, and those ahead of it can still land.
      return new PublishResult.Blocked(String.valueOf(refusal.getMessage()));
    }
    for (long millis : RETRY_MILLIS) {
      if (result instanceof PublishResult.Blocked) {
        String lasting = destination.obstacle(workspace, files);
        if (lasting != null) {
          return new PublishResult.Blocked(lasting);
        }
        Thread.sleep(millis);
        result = destination.publish(workspace, from, commit, files, isLeased);
      }
    }
    return result;
  }
}
