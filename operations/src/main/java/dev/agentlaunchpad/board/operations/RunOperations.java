package dev.agentlaunchpad.board.operations;

import static dev.agentlaunchpad.board.operations.Operation.Trait.IDEMPOTENT;
import static dev.agentlaunchpad.board.operations.Operation.Trait.RUNS_ALONE;
import static dev.agentlaunchpad.board.operations.Operation.tool;
import static dev.agentlaunchpad.board.operations.Param.integer;

import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.RunOption;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runs;
import java.util.List;

/** The tools of the planner set that steer the live runs. */
public final class RunOperations {
  public static final Operation<List<RunState>> PAUSE =
      tool("pause", "Have the live run start no attempt. Those under way finish and land.")
          .is(IDEMPOTENT, RUNS_ALONE)
          .takes(Clipping.FULL)
          .runs(call -> Result.of(Runs.of(call.board()).pause(), RunOperations::json));

  public static final Operation<List<RunState>> RESUME =
      tool("resume", "End the live run's pause, or change its number of jobs.")
          .is(IDEMPOTENT, RUNS_ALONE)
          .takes(integer("jobs", "How many attempts at once from now on.").as("--jobs N"))
          .takes(Clipping.FULL)
          .runs(RunOperations::resume);

  static final List<Operation<?>> ALL = List.of(PAUSE, RESUME);

  private RunOperations() {}

  private static Result<List<RunState>> resume(Invocation call) {
    Fields arguments = call.arguments();
    Integer jobs =
        arguments.has("jobs") ? (int) arguments.integer("jobs", 1, RunOption.MOST_JOBS) : null;
    return Result.of(Runs.of(call.board()).resume(jobs), RunOperations::json);
  }

  private static Object json(List<RunState> runs) {
    return Json.object("runs", runs.stream().map(RunState::toFields).toList());
  }
}
