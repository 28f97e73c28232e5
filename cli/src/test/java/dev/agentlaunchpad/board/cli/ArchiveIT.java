package dev.agentlaunchpad.board.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@Tag("slow")
class ArchiveIT {
  private final String archive = System.getProperty("taskboard.archive");

  @TempDir Path folder;
  private Processes processes;
  private Path home;

  @BeforeEach
  void unpack() throws Exception {
    processes = new Processes(folder);
    // A copy of the launcher would make an archive of its own.
    processes.variables.remove("XDG_CACHE_HOME");
    assertThat(processes.start(folder, "tar", "xzf", archive + ".tar.gz").finish().status())
        .isZero();
    home = folder.resolve(Path.of(archive).getFileName());
  }

  @AfterEach
  void endProcesses() {
    processes.close();
  }

  @Test
  void runsTheExampleBoardWithTheDocumentedModulesOfJavaAlone() throws Exception {
    String modules =
        Files.readString(home.resolve("docs/install.md"))
            .replaceFirst("(?s).*?--add-modules (java\\.\\S+).*", "$1");
    processes.variables.put("TASKBOARD_JAVA_OPTS", "--limit-modules " + modules);
    processes.variables.put("TASKS_FILE", "examples/tasks.json");

    Shell.Result result =
        processes.script(
            home,
            """
            set -e
            bin/taskboard claim schema --agent agent-1 --state board.db
            bin/taskboard claim schema --agent agent-2
            echo '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"status","arguments":{"task_id":"schema"}}}' |
              bin/taskboard serve
            """);

    assertThat(result.err()).isEmpty();
    assertThat(result.out()).contains("for agent-1", "claimed_by", "agent-2\\\"");
    assertThat(result.status()).isZero();
  }

  @Test
  void bothArchivesHoldTheManualAndTheExamplesAndNothingLeftOver() throws IOException {
    List<String> files = filesUnder(home);

    assertThat(files)
        .contains("bin/taskboard.cmd", "README.md", "docs/tools.md", "examples/embedding/pom.xml")
        .noneMatch(file -> file.contains("target/") || file.contains(".state.json"));
    assertThat(home.resolve("examples/calculator/run.sh")).isExecutable();
    assertThat(Files.readString(home.resolve("bin/taskboard.cmd"))).startsWith("@echo off\r\n");
    try (FileSystem zip = FileSystems.newFileSystem(Path.of(archive + ".zip"))) {
      assertThat(filesUnder(zip.getPath(home.getFileName().toString()))).isEqualTo(files);
    }
  }

  private static List<String> filesUnder(Path top) throws IOException {
    try (Stream<Path> files = Files.walk(top)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString())
          .sorted()
          .toList();
    }
  }
}
