package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.ResultFile;
import java.io.IOException;
import java.util.function.Function;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Tells the board how a program's run went, and ends the lease. Each call says what came of it. */
public final class Settlement {
  /** The work of a program that succeeded. A {@link BoardException} says why it will not do. */
  public interface Work {
    Completion get() throws IOException, InterruptedException;

    /** Why it has to go back at no cost; null if it need not. */
    default @Nullable String outdated() throws InterruptedException {
      return null;
    }

    default String explain(BoardException refusal) {
      return "The board refused the work (" + refusal.code() + "): " + refusal.getMessage();
    }
  }

  private final Board board;

  @Inject
  Settlement(Board board) {
    this.board = board;
  }

  public void record(HeldLease lease, AgentRun run, Usage usage, String output)
      throws InterruptedException {
    try {
      lease.retrying(
          worker ->
              worker.recordRun(
                  lease.task().id(),
                  lease.gate(),
                  run.duration(),
                  usage,
                  run.denials(),
                  output.isEmpty() ? null : output));
    } catch (BoardException e) {
      lease.say(Notice.Kind.WARNING, "The run was not recorded. " + e.getMessage());
    }
  }

  /** Ends an attempt at a task. */
  public Notice.Kind attempt(HeldLease lease, AgentRun run, Work work)
      throws IOException, InterruptedException {
    Notice.Kind early = unlessFinished(lease, run);
    if (early != null) {
      return early;
    }
    fileTasks(lease, run.result());
    String question = run.result().question();
    if (question != null) {
      return block(lease, question);
    }
    if (run.ending() != AgentRun.Ending.SUCCEEDED) {
      return fail(lease, run.explanation());
    }
    String outdated = work.outdated();
    if (outdated != null) {
      return release(lease, outdated);
    }
    try {
      Completion completion = work.get();
      return end(
          lease,
          Notice.Kind.HANDED_IN,
          null,
          worker -> worker.complete(lease.task().id(), completion).task());
    } catch (BoardException e) {
      if (e.code() == ErrorCode.STORAGE_ERROR) {
        throw e;
      }
      return fail(lease, work.explain(e) + "\n" + run.lastWords());
    }
  }

  /** Ends a lease on a gate with the program's verdict, or lets go if there is none. */
  public Notice.Kind review(HeldLease lease, AgentRun run, @Nullable Verdict verdict)
      throws InterruptedException {
    Notice.Kind early = unlessFinished(lease, run);
    if (early != null) {
      return early;
    }
    fileTasks(lease, run.result());
    if (verdict != null) {
      return judge(lease, verdict);
    }
    return release(lease, "No verdict. " + run.explanation());
  }

  public Notice.Kind judge(HeldLease lease, Verdict verdict) throws InterruptedException {
    Task task = lease.task();
    Verdict exact = verdict.expecting(requireNonNull(task.submission()).submittedAt());
    Function<Worker, Task> call =
        worker -> board.planner(lease.agentId()).judge(task.id(), exact).task();
    Notice.Kind passed = verdict.gate() == Gate.LAND ? Notice.Kind.LANDED : Notice.Kind.PASSED;
    return end(lease, verdict.approves() ? passed : Notice.Kind.REJECTED, verdict.note(), call);
  }

  public Notice.Kind fail(HeldLease lease, String reason) throws InterruptedException {
    return end(
        lease,
        Notice.Kind.FAILED,
        reason,
        worker -> worker.fail(lease.task().id(), reason.strip()));
  }

  public Notice.Kind block(HeldLease lease, String reason) throws InterruptedException {
    return end(
        lease, Notice.Kind.BLOCKED, reason, worker -> worker.block(lease.task().id(), reason));
  }

  public Notice.Kind release(HeldLease lease, String note) throws InterruptedException {
    return end(
        lease,
        Notice.Kind.RELEASED,
        note,
        worker -> worker.release(lease.task().id(), note.strip()));
  }

  /** Deals with every end but that of a program which got through its work and still holds it. */
  private Notice.@Nullable Kind unlessFinished(HeldLease lease, AgentRun run)
      throws InterruptedException {

    if (lease.look() != HeldLease.Standing.HELD) {
      return endedElsewhere(lease);
    }
    return run.isFinished() ? null : release(lease, run.explanation());
  }

  private void fileTasks(HeldLease lease, ResultFile result) throws InterruptedException {
    for (TaskSpec found : result.tasks()) {
      try {
        Task filed = lease.retrying(worker -> worker.fileTask(found.title(), found.description()));
        lease.say(
            Notice.Kind.FILED,
            "Filed " + filed.id() + " for a planner to accept: " + filed.title());
      } catch (BoardException e) {
        lease.say(
            Notice.Kind.WARNING,
            "Could not file \"" + found.title() + "\". " + e.withoutAdvice().getMessage());
      }
    }
  }

  private Notice.Kind end(
      HeldLease lease, Notice.Kind kind, @Nullable String why, Function<Worker, Task> call)
      throws InterruptedException {
    Task task;
    try {
      task = lease.retrying(call);
    } catch (BoardException e) {
      if (lease.look() == HeldLease.Standing.HELD) {
        throw e;
      }
      return endedElsewhere(lease);
    }
    return lease.tell(kind, task, why);
  }

  private Notice.Kind endedElsewhere(HeldLease lease) {
    return lease.standing() == HeldLease.Standing.LOST
        ? lease.tellLost()
        : lease.tell(Notice.Kind.SETTLED, board.status(lease.task().id()), null);
  }
}
