package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The order that Kiro states in a block of JSON: waves of tasks that run side by side. */
final class Waves {
  private final Map<String, Integer> waveById = new HashMap<>();
  private final Map<Integer, List<ChecklistEntry>> listed = new HashMap<>();
  private final Map<Integer, List<ChecklistEntry>> unlisted = new HashMap<>();
  private int latest = -1;

  private Waves() {}

  /** The entries that run together, step by step. None if the file states no waves. */
  static List<List<ChecklistEntry>> steps(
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
    List<List<ChecklistEntry>> steps = new ArrayList<>();
    if (!waves.waveById.isEmpty()) {
      entries.forEach(waves::place);
      for (int i = -1; i < stated.size(); i++) {
        steps.add(waves.listed.getOrDefault(i, List.of()));
        waves.unlisted.getOrDefault(i, List.of()).forEach(entry -> steps.add(List.of(entry)));
      }
    }
    return steps;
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
