package dev.agentlaunchpad.board.cli.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SqlStoresIT {
  @TempDir Path folder;

  @Test
  void passwordComesFromTheEnvironmentAndIsNeverPrinted() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.POSTGRES)) {
      String url = fleet.variables.get("STATE_FILE");
      assertThat(fleet.run("init"))
          .contains("--board " + fleet.variables.get("TASKBOARD_BOARD"))
          .doesNotContain(PostgresCluster.PASSWORD);

      fleet.variables.put("STATE_FILE", url.replace(":" + PostgresCluster.PASSWORD, ""));
      fleet.variables.put("PGPASSWORD", PostgresCluster.PASSWORD);

      assertThat(fleet.run("healthcheck")).isEqualTo("ok\n");
      assertThat(fleet.run("inspect-state"))
          .contains("PostgreSQL, schema version 3")
          .doesNotContain(PostgresCluster.PASSWORD);
      assertThat(folder.resolve("stderr.log")).isEmptyFile();
    }
  }

  @Test
  void sqliteBoardInAFolderThatCannotBeWrittenIsReadOnly() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.SQLITE)) {
      fleet.run("populate", "sprint_demo");
      String tasks = fleet.run("list", "--json");
      Files.copy(Fleet.ROOT.resolve("cli/target/taskboard.jar"), folder.resolve("taskboard.jar"));
      for (String name : List.of("state.db", "taskboard.jar", "")) {
        Files.setPosixFilePermissions(
            folder.resolve(name), PosixFilePermissions.fromString("r-xr-xr-x"));
      }

      assertThat(unprivileged("list", "--json", "--read-only")).isEqualTo(tasks);
      assertThat(unprivileged("add", "More")).contains("state.db", "permission denied");
    }
  }

  private String unprivileged(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(PostgresCluster.UNPRIVILEGED);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-jar", "taskboard.jar"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().put("STATE_FILE", "state.db");
    return new String(
        builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
