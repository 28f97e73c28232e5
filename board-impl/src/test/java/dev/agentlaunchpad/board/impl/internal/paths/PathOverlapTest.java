package dev.agentlaunchpad.board.impl.internal.paths;

import static dev.agentlaunchpad.board.impl.internal.paths.PathOverlap.mayOverlap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathOverlapTest {
  private static final List<String> NAMES = List.of("a", "b", "ab", "a.x", "b.y");
  private static final List<String> GLOBS =
      List.of(
          "*",
          "**",
          "?",
          "a*",
          "*b",
          "*.x",
          "*.y",
          "[a-b]",
          "[!a]",
          "{a,b}",
          "{a/b,ab}",
          "**.x",
          "*.{x,y}",
          "a**",
          "?.x",
          "{,a}b",
          "{a}",
          "{**,b}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./src/          | src/main/A.java
          src\\main       | src/main/A.java
          a/../b          | b/c
          .               | anything
          **              | a/b/c
          README.md       | readme.MD
          caf\u00e9       | cafe\u0301/menu
          src/{a, b}      | src/b/c
          src/{a,{b,c}}   | src/c
          v{1..3}/x       | v2
          src/[a-c].txt   | src/B.txt
          src/*           | src/a/b.java
          src/**/*.java   | src/A.java
          src/**.java     | src/a/B.java
          *.md            | docs/a.md
          conf/*.d        | conf/cron.d/*.sh
          app/[id]/x      | app/????/x
          app/\\[id\\]/x  | app/[id]
          src/@(a)/x      | src/a
          /home/me/p/src  | src
          ../project/src  | src/a
          a/**/../b       | b
          !docs           | src
          """)
  void theseMayMeet(String a, String b) {
    assertThat(mayOverlap(a, b)).isTrue();
    assertThat(mayOverlap(b, a)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src/a           | src/ab
          src/**          | docs/**
          src/*.java      | src/*.md
          **/*.java       | **/*.md
          **/*.{ts,tsx}   | docs/**/*.md
          src/*.java      | src/*/*.java
          ./*.md          | src/**
          src/{a,b}       | src/c
          src/[a-c]*      | src/d*
          app/[id]        | app/[slug]
          a/../b          | a
          /srv/a          | /srv/b
          ../lib/x        | src
          """)
  void theseCannot(String a, String b) {
    assertThat(mayOverlap(a, b)).isFalse();
    assertThat(mayOverlap(b, a)).isFalse();
  }

  @Test
  @Timeout(60)
  void patternsThatWouldExplodeGetAnAnswer() {
    assertThat(mayOverlap("src/" + "{a,b}".repeat(800), "src/" + "ab".repeat(400))).isTrue();
    assertThat(mayOverlap("src/" + "{a,b}".repeat(800), "docs")).isFalse();
    assertThat(mayOverlap("{".repeat(2000) + "a" + "}".repeat(2000), "a")).isTrue();
    assertThat(mayOverlap("x/" + "*a".repeat(500) + "b", "x/" + "a*".repeat(500) + "c")).isFalse();
    assertThat(mayOverlap("**/a/".repeat(200) + "*.x", "a/**/".repeat(200) + "*.y")).isFalse();
  }

  @Test
  void globsThatMatchOneFileAlwaysOverlap() {
    List<Path> files = new ArrayList<>(NAMES.stream().map(Path::of).toList());
    for (int i = 0; files.get(i).getNameCount() < 4; i++) {
      Path folder = files.get(i);
      NAMES.forEach(name -> files.add(folder.resolve(name)));
    }
    Random random = new Random(4);
    Map<String, BitSet> matches = new LinkedHashMap<>();
    while (matches.size() < 200) {
      matches.computeIfAbsent(randomGlob(random), glob -> matches(glob, files));
    }
    int apart = 0;
    for (String a : matches.keySet()) {
      for (String b : matches.keySet()) {
        if (!mayOverlap(a, b)) {
          assertThat(matches.get(a).intersects(matches.get(b))).as("%s and %s", a, b).isFalse();
          apart++;
        }
      }
    }
    assertThat(apart).isGreaterThan(200 * 200 / 3);
  }

  private static String randomGlob(Random random) {
    return Stream.generate(() -> random.nextBoolean() ? NAMES : GLOBS)
        .limit(1 + random.nextInt(3))
        .map(choices -> choices.get(random.nextInt(choices.size())))
        .collect(Collectors.joining("/"));
  }

  private static BitSet matches(String glob, List<Path> files) {
    PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
    boolean plain = glob.matches("[a-z./]+");
    BitSet matched = new BitSet();
    for (int i = 0; i < files.size(); i++) {
      matched.set(i, plain ? files.get(i).startsWith(glob) : matcher.matches(files.get(i)));
    }
    return matched;
  }
}
