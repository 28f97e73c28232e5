package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an import leaves out. Each kind is one sentence, however many tasks it concerns. */
final class Omissions {
  private static final int EXAMPLES = 10;

  private final Map<String, Set<String>> casesByKind = new LinkedHashMap<>();
  private final List<String> whole = new ArrayList<>();

  void add(String sentence) {
    whole.add(sentence);
  }

  void add(String kind, String example) {
    casesByKind.computeIfAbsent(kind, unused -> new LinkedHashSet<>()).add(example);
  }

  /** Notes the keys of a record that hold something and were not read. */
  void addFields(Map<String, ?> json, Set<String> read) {
    json.forEach(
        (key, value) -> {
          if (!read.contains(key) && !isEmpty(value)) {
            add("Fields that a task has no place for", Wire.clip(key, 60));
          }
        });
  }

  List<String> sentences() {
    List<String> sentences = new ArrayList<>(whole);
    casesByKind.forEach(
        (kind, cases) -> {
          String first = cases.stream().limit(EXAMPLES).collect(Collectors.joining(", "));
          int more = cases.size() - EXAMPLES;
          sentences.add(kind + ": " + first + (more > 0 ? " and " + more + " more." : "."));
        });
    return sentences;
  }

  private static boolean isEmpty(@Nullable Object value) {
    return value == null || value.equals("") || value.equals(List.of()) || value.equals(Map.of());
  }
}
