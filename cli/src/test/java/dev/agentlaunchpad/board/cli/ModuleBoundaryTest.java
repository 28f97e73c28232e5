package dev.agentlaunchpad.board.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModuleBoundaryTest {
  /**
   * The package {@code board.internal} does not match, as {@code board-api} shares it on purpose.
   */
  private static final Pattern INTERNAL =
      Pattern.compile("agentlaunchpad\\.board\\.(\\w+)\\.internal\\b");

  /** Every module beside this one is read, so a new one is held to the rule from its first file. */
  @Test
  void noModuleUsesTheInternalPackagesOfAnother() throws IOException {
    List<Path> sources;
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      sources =
          modules
              .map(module -> module.resolve("src/main/java"))
              .filter(Files::isDirectory)
              .toList();
    }
    assertThat(sources).contains(Path.of("../cli/src/main/java"));
    for (Path source : sources) {
      try (Stream<Path> files = Files.walk(source)) {
        assertThat(files.filter(Files::isRegularFile))
            .filteredOn(file -> trespasses(file, source))
            .isEmpty();
      }
    }
  }

  private static boolean trespasses(Path file, Path source) {
    Path root = source.resolve("dev/agentlaunchpad/board");
    return INTERNAL
        .matcher(contentOf(file.toFile(), UTF_8))
        .results()
        .anyMatch(use -> !Files.isDirectory(root.resolve(use.group(1))));
  }
}
