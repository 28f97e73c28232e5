package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.StateTracker;
import dev.agentlaunchpad.board.runner.internal.StopSignal;
import dev.agentlaunchpad.board.runner.internal.attempt.Job;
import dev.agentlaunchpad.board.runner.internal.queue.Reviewer;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspace;
import dev.agentlaunchpad.board.runner.internal.workspace.Workspaces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.inject.Inject;

/** The jobs and the reviewer of a run, each in its workspace. */
final class Roles {
  private final RunSettings settings;
  private final Workspaces workspaces;
  private final Job job;
  private final Reviewer reviewer;
  private final RoleThread.Factory newThreads;
  private final Presence presence;
  private final StateTracker tracker;
  private final StopSignal stop;
  private final Notices notices;
  private final List<RoleThread> reviewers = new ArrayList<>();
  private final List<RoleThread> jobs = new ArrayList<>();
  private final Set<RoleThread> announced = new HashSet<>();

  @Inject
  Roles(
      RunSettings settings,
      Workspaces workspaces,
      Job job,
      Reviewer reviewer,
      RoleThread.Factory newThreads,
      Presence presence,
      StateTracker tracker,
      StopSignal stop,
      Notices notices) {
    this.settings = settings;
    this.workspaces = workspaces;
    this.job = job;
    this.reviewer = reviewer;
    this.newThreads = newThreads;
    this.presence = presence;
    this.tracker = tracker;
    this.stop = stop;
    this.notices = notices;
  }

  /** Opens those that are missing, and gives the workspaces of the jobs. */
  List<Workspace> open() throws IOException, InterruptedException {
    if (settings.reviewer() != null && reviewers.isEmpty()) {
      reviewers.add(newThreads.at(reviewer, workspaces.open("review")));
    }
    while (jobs.size() < presence.jobs() && !stop.isRequested()) {
      jobs.add(newThreads.at(job, workspaces.open("job")));
    }
    return jobs.stream().map(RoleThread::workspace).toList();
  }

  /** Gives work to those that are idle, as far as the orders allow. Tells whether any is busy. */
  boolean startIdle() throws IOException, InterruptedException {
    boolean isPaused = presence.readOrders();
    open();
    all().filter(announced::add).forEach(this::announce);
    boolean isBusy = false;
    for (RoleThread thread : reviewers) {
      isBusy |= thread.startIfIdle(/* mayClaim= */ true);
    }
    List<RoleThread> idle = jobs.stream().filter(thread -> !thread.isWorking()).toList();
    int working = jobs.size() - idle.size();
    for (RoleThread thread : idle) {
      working += thread.startIfIdle(!isPaused && working < presence.jobs()) ? 1 : 0;
    }
    return isBusy || working > 0;
  }

  void end() throws IOException, InterruptedException {
    for (RoleThread thread : all().toList()) {
      thread.end();
    }
  }

  private Stream<RoleThread> all() {
    return Stream.concat(reviewers.stream(), jobs.stream());
  }

  private void announce(RoleThread thread) {
    Workspace workspace = thread.workspace();
    tracker.begin(workspace.agentId(), RunState.Step.IDLE, null);
    notices.say(
        Notice.Kind.READY, workspace.agentId(), null, "Ready in " + workspace.folder() + ".");
  }
}
