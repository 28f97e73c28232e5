package dev.agentlaunchpad.board.runner.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Folders;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRunner;
import dev.agentlaunchpad.board.runner.internal.agent.ProgramSettings;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import dev.agentlaunchpad.board.runner.internal.git.Git;
import dev.agentlaunchpad.board.runner.internal.lease.HeldLease;
import dev.agentlaunchpad.board.runner.internal.lease.Pause;
import dev.agentlaunchpad.board.runner.internal.lease.Settlement;
import dev.agentlaunchpad.board.runner.internal.lease.TaskHistory;
import dev.agentlaunchpad.board.runner.internal.process.Slot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** One lease of a worker's, from starting the program to telling the board how it went. */
final class WorkTurn {
  /** Each attempt may cost money, so even a task without a limit of its own has one. */
  private static final int MOST_SETBACKS = 10;

  private final Board board;
  private final WorkSettings settings;
  private final ProgramSettings programs;
  private final HeldLease.Factory leases;
  private final AgentRunner agents;
  private final Settlement settlement;
  private final Pause pause;

  /** Tasks whose commit the board has yet to take, so that a retry need not move HEAD again. */
  private final Set<String> withCommits = new HashSet<>();

  @Inject
  WorkTurn(
      Board board,
      WorkSettings settings,
      ProgramSettings programs,
      HeldLease.Factory leases,
      AgentRunner agents,
      Settlement settlement,
      Pause pause) {
    this.pause = pause;
    this.board = board;
    this.settings = settings;
    this.programs = programs;
    this.leases = leases;
    this.agents = agents;
    this.settlement = settlement;
  }

  /** Throws if the program cannot be started, once the task is released. */
  Notice.Kind take(Slot slot, NextClaim claim) throws IOException, InterruptedException {
    Path exchanges = slot.folder().resolve("exchange");
    try (HeldLease lease = leases.keep(requireNonNull(claim.task()))) {
      Task task = lease.task();
      if (lease.gate() == null
          && task.spec().maxAttempts() == null
          && task.setbacks() >= MOST_SETBACKS) {
        return settlement.block(lease, TaskHistory.outOfAttempts(board, task));
      }
      lease.announce(claim);
      try {
        Folders.delete(exchanges);
        return run(
            slot, claim, lease, Files.createTempDirectory(Files.createDirectory(exchanges), ""));
      } catch (IOException e) {
        if (lease.look() == HeldLease.Standing.HELD) {
          settlement.release(lease, "The worker could not run " + settings.program().name() + ".");
        }
        throw e;
      }
    } finally {
      Folders.delete(exchanges);
    }
  }

  private Notice.Kind run(Slot slot, NextClaim claim, HeldLease lease, Path exchange)
      throws IOException, InterruptedException {
    Optional<String> headBefore = head(slot);
    String prompt =
        Prompt.of(board, claim).endingWith(AgentRunner.resultFile(exchange), lease.task());
    AgentRunner.Place place =
        new AgentRunner.Place(
            slot,
            settings.folder(),
            exchange,
            Map.of(),
            settings.out(),
            settings.err(),
            OutputStream.nullOutputStream(),
            /* sparesLeftovers= */ true);
    AgentRun run = agents.run(settings.program(), claim, lease, prompt, place);
    Gate gate = lease.gate();
    pause.after(settings.program(), run);
    settlement.record(lease, run, run.usage(), run.explanation());
    Notice.Kind outcome =
        gate != null
            ? settlement.review(lease, run, verdict(gate, run))
            : settle(slot, lease, run, headBefore);
    if (outcome == Notice.Kind.HANDED_IN) {
      withCommits.remove(lease.task().id());
    }
    if (run.ending() == AgentRun.Ending.UNUSABLE) {
      throw new IOException(Notices.gist(run.explanation()));
    }
    return outcome;
  }

  private static @Nullable Verdict verdict(Gate gate, AgentRun run) {
    String note = requireNonNullElse(run.result().summary(), run.explanation());
    if (run.status() == 1 || (run.status() == 0 && Boolean.FALSE.equals(run.result().approves()))) {
      return Verdict.reject(gate, note);
    }
    return run.status() == 0 ? Verdict.approve(gate, run.summary()) : null;
  }

  private Notice.Kind settle(Slot slot, HeldLease lease, AgentRun run, Optional<String> headBefore)
      throws IOException, InterruptedException {
    Task task = lease.task();
    if (run.ending() != AgentRun.Ending.SUCCEEDED || run.result().question() != null) {
      stashLeftovers(slot, lease);
    }
    return settlement.attempt(
        lease,
        run,
        () -> {
          Checkout dirty = dirtyCheckout(slot, lease);
          if (dirty != null) {
            dirty.commitAll(run.commitMessage(task), stateFile());
          }
          Optional<String> head = head(slot);
          if (!head.equals(headBefore)) {
            withCommits.add(task.id());
          }
          return run.completion(withCommits.contains(task.id()) ? head.orElse(null) : null);
        });
  }

  /** Unfinished changes would make every later claim in this repository fail. */
  private void stashLeftovers(Slot slot, HeldLease lease) throws IOException, InterruptedException {
    try {
      Checkout dirty = lease.look() == HeldLease.Standing.HELD ? dirtyCheckout(slot, lease) : null;
      if (dirty != null) {
        String name = "taskboard: unfinished " + Names.oneLine(lease.task().id());
        dirty.stashAll(name, stateFile());
        lease.say(Notice.Kind.WARNING, "Its changes are in the git stash \"" + name + "\".");
      }
    } catch (BoardException | Git.Failure e) {
      lease.say(Notice.Kind.WARNING, "Its changes were left in place. " + e.getMessage());
    }
  }

  /**
   * The work tree of the task's repository, if that has changes. The claim found it clean, so they
   * are the program's.
   */
  private @Nullable Checkout dirtyCheckout(Slot slot, HeldLease lease) throws InterruptedException {
    Task task = lease.task();
    Path workTree = settings.workTree();
    try {
      if (task.spec().repository() != null) {
        lease.retrying(worker -> worker.revalidate(task.id()));
      }
      return null;
    } catch (BoardException e) {
      if (e.code() != ErrorCode.GIT_DIRTY || workTree == null) {
        throw e;
      }
      return new Checkout(workTree, programs.environment(), slot);
    }
  }

  private @Nullable Path stateFile() {
    return Checks.isUrl(settings.state()) ? null : Path.of(settings.state());
  }

  private Optional<String> head(Slot slot) throws IOException, InterruptedException {
    Path workTree = settings.workTree();
    return workTree == null
        ? Optional.empty()
        : new Checkout(workTree, programs.environment(), slot).head();
  }
}
