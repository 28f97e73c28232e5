package dev.agentlaunchpad.board.impl.internal.store;

import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.impl.internal.model.Keys;
import dev.agentlaunchpad.board.impl.internal.model.Kind;
import dev.agentlaunchpad.board.impl.internal.model.TaskRecord;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@link Index#DEPENDENTS} in memory. A plan may have millions of dependencies, so each is one
 * element of a sorted list, and its index key is made only when a range asks for it.
 */
final class Dependents {
  static final String FIRST_KEY = Index.DEPENDENTS.prefix();
  static final String PAST_KEYS = Keys.end(FIRST_KEY);

  /** The escaped ids of the tasks that depend on each task. */
  private final Map<String, List<String>> byId = new HashMap<>();

  /** The same lists, by what their index keys start with. */
  private final NavigableMap<String, List<String>> byPrefix = new TreeMap<>();

  /** Notes that one version of a document has taken the place of another. */
  void replace(String key, @Nullable Document before, @Nullable Document after) {
    if (of(before).equals(of(after))) {
      return;
    }
    String task = key.substring(Kind.TASK.prefix().length());
    for (String dependency : of(before)) {
      List<String> tasks = tasksUnder(dependency);
      tasks.remove(Collections.binarySearch(tasks, task));
    }
    for (String dependency : of(after)) {
      List<String> tasks = tasksUnder(dependency);
      boolean isLast = tasks.isEmpty() || tasks.get(tasks.size() - 1).compareTo(task) < 0;
      tasks.add(isLast ? tasks.size() : ~Collections.binarySearch(tasks, task), task);
    }
  }

  /** The index keys in a range, up to its limit, each with the key of its task. */
  Map<String, String> in(Range range) {
    String first = Objects.requireNonNullElse(byPrefix.floorKey(range.from()), range.from());
    NavigableMap<String, List<String>> span = byPrefix.subMap(first, true, range.to(), false);
    Map<String, String> found = new HashMap<>();
    for (String prefix : range.isDescending() ? span.descendingKeySet() : span.keySet()) {
      List<String> tasks = Objects.requireNonNull(span.get(prefix));
      int from = countBelow(range.from(), prefix, tasks);
      int to = countBelow(range.to(), prefix, tasks);
      for (int i = 0; i < to - from && found.size() < range.limit(); i++) {
        String task = tasks.get(range.isDescending() ? to - 1 - i : from + i);
        found.put(prefix + task, Kind.TASK.prefix() + task);
      }
    }
    return found;
  }

  private static int countBelow(String bound, String prefix, List<String> tasks) {
    if (!bound.startsWith(prefix)) {
      return bound.compareTo(prefix) < 0 ? 0 : tasks.size();
    }
    int at = Collections.binarySearch(tasks, bound.substring(prefix.length()));
    return at < 0 ? ~at : at;
  }

  private List<String> tasksUnder(String dependency) {
    List<String> tasks = byId.get(dependency);
    if (tasks == null) {
      tasks = new ArrayList<>(1);
      byId.put(dependency, tasks);
      byPrefix.put(Index.DEPENDENTS.under(dependency), tasks);
    }
    return tasks;
  }

  private static List<String> of(@Nullable Document document) {
    return document instanceof TaskRecord task ? Index.dependenciesOf(task) : List.of();
  }
}
