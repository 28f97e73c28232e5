package dev.agentlaunchpad.board.impl.internal.paths;

import static dev.agentlaunchpad.board.impl.internal.paths.PathOverlap.mayOverlap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldPathsTest {
  @Test
  @Tag("slow")
  void findsExactlyThePathsThatThePairwiseRuleFinds() {
    RandomPaths paths = new RandomPaths(1);
    List<String> list = paths.list(300);
    HeldPaths held = new HeldPaths(list);
    int overlaps = 0;

    for (String path : paths.list(300)) {
      List<Integer> found = new ArrayList<>();
      for (int next; (next = held.firstOverlap(path, at -> !found.contains(at))) >= 0; ) {
        found.add(next);
      }

      assertThat(found)
          .as(path)
          .isEqualTo(
              IntStream.range(0, 300).filter(i -> mayOverlap(path, list.get(i))).boxed().toList());
      overlaps += found.size();
    }
    assertThat(overlaps).isBetween(300 * 300 / 20, 300 * 300 / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/main/#.java",
        "/srv/#",
        "../#/x",
        "#/**",
        "docs/#-*.md",
        "**/#/*.sql",
        "*#.c"
      })
  void pathsThatDifferInAFixedCharacterAreNeverCompared(String shape) {
    HeldPaths held =
        new HeldPaths(IntStream.range(0, 1024).mapToObj(i -> shape.replace("#", "a" + i)).toList());
    List<Integer> compared = new ArrayList<>();

    assertThat(held.firstOverlap(shape.replace("#", "b7"), compared::add)).isNegative();
    assertThat(compared).isEmpty();
  }
}
