package dev.agentlaunchpad.board.impl.internal.importing;

import dev.agentlaunchpad.board.internal.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What an import or an export leaves out or changes. Each kind is one sentence, however many tasks
 * it concerns.
 */
final class Omissions {
  private static final int EXAMPLES = 20;

  private final Map<String, Set<String>> casesByKind = new LinkedHashMap<>();
  private final List<String> whole = new ArrayList<>();

  void add(String sentence) {
    whole.add(sentence);
  }

  void add(String kind, String example) {
    casesByKind.computeIfAbsent(kind, unused -> new LinkedHashSet<>()).add(example);
  }

  List<String> sentences() {
    List<String> sentences = new ArrayList<>(whole);
    casesByKind.forEach(
        (kind, cases) -> {
          String first =
              cases.stream()
                  .limit(EXAMPLES)
                  .map(example -> Wire.clip(example, 200))
                  .collect(Collectors.joining(", "));
          int more = cases.size() - EXAMPLES;
          sentences.add(kind + ": " + first + (more > 0 ? " and " + more + " more." : "."));
        });
    return sentences;
  }
}
