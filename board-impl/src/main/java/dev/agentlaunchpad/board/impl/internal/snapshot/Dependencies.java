package dev.agentlaunchpad.board.impl.internal.snapshot;

import dev.agentlaunchpad.board.impl.internal.rules.Cycles;
import dev.agentlaunchpad.board.internal.Checks;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which tasks of a snapshot depend on which, or are part of which, in a few bytes for each. */
final class Dependencies {
  private final IdNumbers ids;
  private final String relation;

  /** For each task in turn: its number, how many it depends on, and their numbers. */
  private int[] lists = new int[16];

  private int size;

  Dependencies(IdNumbers ids, String relation) {
    this.relation = relation;
    this.ids = ids;
  }

  void add(int task, List<String> dependencies) {
    int needed = size + 2 + dependencies.size();
    if (needed > lists.length) {
      lists = Arrays.copyOf(lists, needed + needed / 2);
    }
    lists[size++] = task;
    lists[size++] = dependencies.size();
    for (String dependency : dependencies) {
      lists[size++] = ids.numberOf(dependency);
    }
  }

  /** Refuses a dependency on a task that is not listed, and a cycle. */
  void check(BitSet listed) {
    int[] dependents = new int[ids.count()];
    for (int list = 0; list < size; list = end(list)) {
      for (int i = list + 2; i < end(list); i++) {
        if (!listed.get(lists[i])) {
          throw Checks.invalid(
              "tasks: \"%s\" %s \"%s\", which is not among them; add that task or remove the link."
                  .formatted(ids.id(lists[list]), relation, ids.id(lists[i])));
        }
        dependents[lists[i]]++;
      }
    }
    Map<String, List<String>> unordered = unordered(dependents);
    for (List<String> cycle :
        Cycles.find(unordered.keySet(), id -> unordered.getOrDefault(id, List.of()), 1)) {
      throw Checks.invalid(
          "tasks: these would wait for each other: "
              + Cycles.describe(cycle)
              + "; remove one of the links.");
    }
  }

  /** What remains when tasks without dependents are taken away, again and again. */
  private Map<String, List<String>> unordered(int[] dependents) {
    int[] listOf = new int[ids.count()];
    Arrays.fill(listOf, -1);
    Deque<Integer> loose = new ArrayDeque<>();
    for (int list = 0; list < size; list = end(list)) {
      listOf[lists[list]] = list;
      if (dependents[lists[list]] == 0) {
        loose.push(list);
      }
    }
    while (!loose.isEmpty()) {
      int list = loose.pop();
      for (int i = list + 2; i < end(list); i++) {
        if (--dependents[lists[i]] == 0 && listOf[lists[i]] >= 0) {
          loose.push(listOf[lists[i]]);
        }
      }
    }
    Map<String, List<String>> unordered = new LinkedHashMap<>();
    for (int list = 0; list < size; list = end(list)) {
      if (dependents[lists[list]] > 0) {
        unordered.put(
            ids.id(lists[list]),
            Arrays.stream(lists, list + 2, end(list)).mapToObj(ids::id).toList());
      }
    }
    return unordered;
  }

  private int end(int list) {
    return list + 2 + lists[list + 1];
  }
}
