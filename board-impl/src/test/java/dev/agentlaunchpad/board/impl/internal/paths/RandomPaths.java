package dev.agentlaunchpad.board.impl.internal.paths;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Paths and globs of every form, from so few pieces that near misses are common. */
final class RandomPaths {
  private static final List<String> STARTS =
      List.of("/", "./", "../", "../../", "../".repeat(9), "~/", "C:/", "c:\\", "!", " ", "**/");
  private static final List<String> PLAIN =
      List.of("a", "b", "c", "B", "ab", ".x", ".y", "\u00e1", "\ud801\udc00", "\ud801\udc28");
  private static final List<String> SPECIAL =
      List.of(
          "*",
          "*",
          "**",
          "?",
          "[ab]",
          "[!a]",
          "[a.-x]",
          "[",
          "]",
          "{a,b}",
          "{a/b,c}",
          "{a}",
          "@(a)",
          ".",
          "..",
          "a".repeat(31),
          "a/".repeat(23));
  private static final List<String> ENDS = List.of("/*.x", "/*.y", "*.x", "/**/*.x", "/**", "/");

  private final Random random;

  RandomPaths(long seed) {
    random = new Random(seed);
  }

  List<String> list(int size) {
    return Stream.generate(this::next).distinct().limit(size).toList();
  }

  String next() {
    String names =
        Stream.generate(this::name).limit(1 + random.nextInt(3)).collect(Collectors.joining("/"));
    return (oneIn(12) ? any(STARTS) : "") + names + (oneIn(2) ? any(ENDS) : "");
  }

  private String name() {
    return Stream.generate(() -> any(oneIn(5) ? SPECIAL : PLAIN))
        .limit(1 + random.nextInt(3))
        .collect(Collectors.joining());
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
