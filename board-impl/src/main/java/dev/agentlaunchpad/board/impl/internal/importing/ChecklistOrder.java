package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Orders a checklist by its waves, or else by its user stories and the order of its lines.
 *
 * @param unfinished what has to be submitted before each task and all its parts are done
 * @param waits takes a task's id and what it waits for
 */
record ChecklistOrder(
    Map<ChecklistEntry, List<String>> unfinished, BiConsumer<String, List<String>> waits) {

  void follow(
      List<MarkdownLine> lines,
      List<ChecklistEntry> roots,
      boolean bySection,
      Omissions omissions) {
    List<List<ChecklistEntry>> steps = bySection ? List.of() : Waves.steps(lines, roots, omissions);
    if (steps.isEmpty()) {
      inListOrder(roots, lines);
      return;
    }
    Set<ChecklistEntry> placed = new HashSet<>();
    ListOrder sequence = new ListOrder();
    for (List<ChecklistEntry> step : steps) {
      sequence.endStep();
      for (ChecklistEntry entry : step) {
        List<String> before = sequence.next(idOf(entry), unfinishedOf(entry), true);
        // What a parent waits for would also hold up its children in the earlier waves.
        if (entry.all().stream().noneMatch(placed::contains)) {
          waits.accept(idOf(entry), before);
          inListOrder(entry.children, List.of());
        }
        placed.add(entry);
      }
    }
  }

  private void inListOrder(List<ChecklistEntry> siblings, List<MarkdownLine> lines) {
    Map<ChecklistEntry, List<ChecklistEntry>> stories =
        lines.isEmpty() ? Map.of() : UserStories.needs(lines, siblings);
    ListOrder sequence = new ListOrder();
    for (ChecklistEntry entry : siblings.stream().filter(unfinished::containsKey).toList()) {
      boolean isParallel = entry.isParallel || stories.containsKey(entry);
      waits.accept(idOf(entry), sequence.next(idOf(entry), unfinishedOf(entry), isParallel));
      for (ChecklistEntry story : stories.getOrDefault(entry, List.of())) {
        waits.accept(idOf(entry), unfinishedOf(story));
      }
      inListOrder(entry.children, List.of());
    }
  }

  private List<String> unfinishedOf(ChecklistEntry entry) {
    return requireNonNull(unfinished.get(entry));
  }

  private static String idOf(ChecklistEntry entry) {
    return requireNonNull(entry.id);
  }
}
