package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The order that Kiro states in a block of JSON: waves of tasks that run side by side. */
final class Waves {
  private final Map<String, Integer> waveById = new HashMap<>();
  private final Map<Integer, List<ChecklistEntry>> listed = new HashMap<>();
  private final Map<Integer, List<ChecklistEntry>> unlisted = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();

  /** The steps that no other needs so far. */
  private final Set<Integer> ends = new LinkedHashSet<>();

  private int latest = -1;

  /** Entries that run together, after the earlier steps at these positions. */
  record Step(List<ChecklistEntry> entries, List<Integer> needs) {}

  private Waves() {}

  /** None if the file states no waves. */
  static List<Step> steps(
      List<MarkdownLine> lines, List<ChecklistEntry> entries, Omissions omissions) {
    Set<String> ids = new HashSet<>();
    entries.forEach(entry -> entry.all().forEach(part -> ids.add(part.id)));
    Waves waves = new Waves();
    List<?> stated = statedIn(lines, omissions);
    for (int i = 0; i < stated.size(); i++) {
      Object tasks = stated.get(i) instanceof Map<?, ?> wave ? wave.get("tasks") : stated.get(i);
      for (String id : ForeignTask.textOf(tasks).lines().toList()) {
        if (ids.contains(id)) {
          waves.waveById.putIfAbsent(id, i);
        } else {
          omissions.add("Entries of waves that are no task", id);
        }
      }
    }
    if (waves.waveById.isEmpty()) {
      return List.of();
    }
    entries.forEach(waves::place);
    Map<String, Integer> stepByName = new HashMap<>();
    List<Integer> lastAlone = List.of();
    for (int i = -1; i < stated.size(); i++) {
      if (waves.listed.containsKey(i)) {
        Map<?, ?> wave = stated.get(i) instanceof Map<?, ?> map ? map : Map.of();
        int step = waves.add(waves.listed.get(i), needsOf(wave, stepByName, ids, lastAlone));
        Stream.of("wave", "id")
            .forEach(key -> stepByName.put("wave " + ForeignTask.textOf(wave.get(key)), step));
        waves.listed.get(i).forEach(entry -> stepByName.put("task " + entry.id, step));
      }
      for (ChecklistEntry entry : waves.unlisted.getOrDefault(i, List.of())) {
        lastAlone = List.of(waves.add(List.of(entry), null));
      }
    }
    return waves.steps;
  }

  /** Files name waves by numbers or ids, and tasks by strings. Null unless all are earlier ones. */
  private static @Nullable List<Integer> needsOf(
      Map<?, ?> wave, Map<String, Integer> stepByName, Set<String> ids, List<Integer> lastAlone) {
    if (!(wave.get(wave.containsKey("dependsOn") ? "dependsOn" : "depends_on")
        instanceof List<?> names)) {
      return null;
    }
    List<Integer> needs = new ArrayList<>(lastAlone);
    for (Object name : names) {
      needs.add(
          stepByName.get((ids.contains(name) ? "task " : "wave ") + ForeignTask.textOf(name)));
    }
    return needs.contains(null) ? null : needs;
  }

  /** Returns its position. A step that states no needs follows all before it. */
  private int add(List<ChecklistEntry> entries, @Nullable List<Integer> stated) {
    List<Integer> needs = stated == null ? List.copyOf(ends) : stated;
    needs.forEach(ends::remove);
    ends.add(steps.size());
    steps.add(new Step(entries, needs));
    return steps.size() - 1;
  }

  private static List<?> statedIn(List<MarkdownLine> lines, Omissions omissions) {
    String code =
        lines.stream()
            .map(line -> line.role() == MarkdownLine.Role.CODE ? line.text() : "")
            .collect(Collectors.joining("\n"));
    for (String block : code.split("(?m)^\\h*+(?:```|~~~).*", -1)) {
      if (block.strip().startsWith("{") && block.contains("\"waves\"")) {
        try {
          Object waves = Loose.object("it", JsonTree.parse(block)).get("waves");
          return waves instanceof List<?> list ? list : List.of();
        } catch (BoardException e) {
          omissions.add("The waves are not valid JSON, so the order of the list counts.");
        }
      }
    }
    return List.of();
  }

  /** What no wave lists, such as a checkpoint, runs alone after all that stands above it. */
  private void place(ChecklistEntry entry) {
    if (entry.all().stream().skip(1).anyMatch(part -> waveById.containsKey(part.id))) {
      entry.children.forEach(this::place);
      if (entry.hasOwnWork()) {
        unlisted.computeIfAbsent(latest, unused -> new ArrayList<>()).add(entry);
      }
      return;
    }
    int wave = waveById.getOrDefault(entry.id, latest);
    latest = Math.max(latest, wave);
    (waveById.containsKey(entry.id) ? listed : unlisted)
        .computeIfAbsent(wave, unused -> new ArrayList<>())
        .add(entry);
  }
}
