package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Guesses a project's check from the files at its top. */
final class UsualCheck {
  /**
   * A file that gives a kind of project away, and that kind's check. The first that fits counts.
   */
  private static final List<Map.Entry<String, String>> LINES =
      List.of(
          Map.entry("mvnw", "./mvnw -q verify"),
          Map.entry("pom.xml", "mvn -q verify"),
          Map.entry("gradlew", "./gradlew check"),
          Map.entry("build.gradle", "gradle check"),
          Map.entry("build.gradle.kts", "gradle check"),
          Map.entry("Cargo.toml", "cargo test"),
          Map.entry("go.mod", "go test ./..."),
          Map.entry("package.json", "npm test"),
          Map.entry("pytest.ini", "pytest"),
          Map.entry("pyproject.toml", "pytest"),
          Map.entry("setup.py", "pytest"),
          Map.entry("conftest.py", "pytest"),
          Map.entry("requirements.txt", "pytest"));

  private UsualCheck() {}

  /** The refusal of a run that has no check. */
  static BoardException missing(Path top) {
    List<Object> parts =
        new ArrayList<>(
            List.of(
                "Give the project's check with ",
                Options.named("check"),
                ", or ",
                Options.named("noCheck"),
                "."));
    for (Map.Entry<String, String> line : LINES) {
      if (Files.exists(top.resolve(line.getKey()))) {
        parts.addAll(
            List.of(
                " Going by " + line.getKey() + ", try ",
                Options.named("check"),
                " " + Wire.shellWord(line.getValue())));
        // A workspace starts without node_modules.
        if (line.getKey().equals("package.json")
            && Files.exists(top.resolve("package-lock.json"))) {
          parts.addAll(List.of(" ", Options.named("setup"), " 'npm ci'"));
        }
        break;
      }
    }
    return Options.refusal(parts.toArray());
  }
}
