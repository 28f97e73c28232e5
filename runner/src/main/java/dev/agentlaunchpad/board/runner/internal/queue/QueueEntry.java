package dev.agentlaunchpad.board.runner.internal.queue;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.internal.git.FileChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hand-in that the queue knows of, and what was last found out about it. */
final class QueueEntry {
  final Task task;

  Admission.@Nullable Result result;

  /** The commit that it was last built on. */
  String onto = "";

  /** The commit that it was last built as. */
  String commit = "";

  /** The files that it changes; none before its first build. */
  List<FileChange> files = List.of();

  /** What its check said when it last failed. */
  String failure = "";

  boolean isFlaky;

  /** Whether the planner has it. Otherwise it has stepped aside. */
  boolean isPlanned;

  /** What it waits for at the destination; null if nothing. */
  @Nullable String obstacle;

  /** When to look at that again. */
  long lookAtNanos;

  int timesBlocked;

  QueueEntry(Task task) {
    this.task = task;
  }

  Admission.Candidate candidate() {
    return (Admission.Candidate) requireNonNull(result);
  }

  static boolean isSameHandIn(Task one, Task other) {
    return one.gate() == other.gate()
        && one.gates().equals(other.gates())
        && requireNonNull(one.submission())
            .submittedAt()
            .equals(requireNonNull(other.submission()).submittedAt());
  }

  /** How people see the planner's stage. Work that has none has stepped aside. */
  static RunState.Stage shown(QueuePlanner.@Nullable Stage stage) {
    if (stage == null) {
      return RunState.Stage.ASIDE;
    }
    return switch (stage) {
      case WAITING, BUILDING, BUILT -> RunState.Stage.WAITING;
      case CHECKING -> RunState.Stage.CHECKING;
      case PASSED, PUBLISHING -> RunState.Stage.PASSED;
      case FAILED, RETRYING, UNFIT -> RunState.Stage.FAILING;
    };
  }
}
