package dev.agentlaunchpad.board.impl.internal.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns the order of a list into dependencies: each entry waits for the step before it. */
final class ListOrder {
  private List<String> stepBefore = List.of();
  private List<String> step = new ArrayList<>();
  private boolean isStepParallel;

  /** What is unfinished before this step, of which a finished step in between would say nothing. */
  private List<String> unfinishedBefore = List.of();

  private List<String> unfinishedInStep = new ArrayList<>();

  /** Makes each of these tasks wait for the one before. */
  static void chain(ImportDraft draft, List<ImportedTask> tasks) {
    ListOrder sequence = new ListOrder();
    for (ImportedTask task : tasks) {
      List<String> unfinished = task.isFinished() ? List.of() : List.of(task.id());
      draft.imply(task.id(), sequence.next(task.id(), unfinished, /* isParallel= */ false));
    }
  }

  /**
   * Returns what the next entry waits for.
   *
   * @param unfinished what has to be submitted before the entry and all its parts are done
   * @param isParallel whether it shares a step with neighbours that say the same
   */
  List<String> next(String id, List<String> unfinished, boolean isParallel) {
    if (!(isParallel && isStepParallel)) {
      stepBefore = step;
      unfinishedBefore = unfinishedInStep.isEmpty() ? unfinishedBefore : unfinishedInStep;
      step = new ArrayList<>();
      unfinishedInStep = new ArrayList<>();
    }
    isStepParallel = isParallel;
    step.add(id);
    unfinishedInStep.addAll(unfinished);
    return unfinished.isEmpty()
        ? stepBefore
        : Stream.concat(unfinishedBefore.stream(), stepBefore.stream()).distinct().toList();
  }
}
