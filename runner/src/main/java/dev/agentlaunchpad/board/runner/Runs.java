package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.runner.internal.run.RunTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runs that are live on a board, in any process and on any machine: what {@code taskboard
 * status} shows of them, and {@code pause} and {@code resume}.
 */
public final class Runs {
  private final RunTable table;

  private Runs(Board board) {
    this.table = new RunTable(board);
  }

  /** The runs of this board. */
  public static Runs of(Board board) {
    return new Runs(board);
  }

  /** What each is doing, at most a second ago. */
  public List<RunState> live() {
    return table.live().stream().map(table::state).toList();
  }

  /**
   * The last event before the live runs began, or else the latest run, for {@link Report#after}.
   * Empty if there has been none.
   */
  public Optional<Long> startSequence() {
    return live().stream().map(RunState::startSequence).min(Long::compare).or(table::latestStart);
  }

  /**
   * Has every run start no attempt from now on. Those under way finish and land.
   *
   * @throws BoardException {@code CONFLICT} if no run is live
   */
  public List<RunState> pause() {
    required().forEach(run -> table.order(run, /* pauses= */ true, null));
    return live();
  }

  /**
   * Ends the pause.
   *
   * @param jobs how many attempts each run with agents may have at once from now on; null to leave
   * @throws BoardException {@code CONFLICT} if no run is live, or none could use the jobs
   */
  public List<RunState> resume(@Nullable Integer jobs) {
    if (jobs != null) {
      Loose.integer("jobs", jobs, 1, RunOption.MOST_JOBS);
    }
    List<RunTable.Entry> runs = required();
    if (jobs != null && runs.stream().allMatch(run -> run.jobs() == 0)) {
      throw new BoardException(
          ErrorCode.CONFLICT, "The run was started with no jobs, so it has no agent to give any.");
    }
    runs.forEach(run -> table.order(run, /* pauses= */ false, run.jobs() == 0 ? null : jobs));
    return live();
  }

  private List<RunTable.Entry> required() {
    List<RunTable.Entry> runs = table.live();
    if (runs.isEmpty()) {
      throw new BoardException(
          ErrorCode.CONFLICT, "No run is live on this board. `taskboard run` starts one.");
    }
    return runs;
  }
}
