package dev.agentlaunchpad.board.impl.internal.importing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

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
    List<Waves.Step> steps = bySection ? List.of() : Waves.steps(lines, roots, omissions);
    if (steps.isEmpty()) {
      inListOrder(roots, lines);
      return;
    }
    Set<ChecklistEntry> placed = new HashSet<>();
    // A finished step holds nothing up, so it hands on what is unfinished before it.
    List<List<String>> awaited = new ArrayList<>();
    for (Waves.Step step : steps) {
      List<String> ids =
          step.needs().stream()
              .flatMap(i -> steps.get(i).entries().stream())
              .map(ChecklistOrder::idOf)
              .toList();
      List<String> open =
          step.needs().stream().flatMap(i -> awaited.get(i).stream()).distinct().toList();
      List<String> own =
          step.entries().stream().flatMap(entry -> unfinishedOf(entry).stream()).toList();
      awaited.add(own.isEmpty() ? open : own);
      for (ChecklistEntry entry : step.entries()) {
        List<String> before =
            unfinishedOf(entry).isEmpty()
                ? ids
                : Stream.concat(open.stream(), ids.stream()).distinct().toList();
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
