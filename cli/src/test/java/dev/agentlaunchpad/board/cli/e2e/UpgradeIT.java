package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submitted tasks without dependencies were in no index of format 1, so a large board of that
 * format is easy to write.
 */
@Timeout(300)
@Tag("slow")
class UpgradeIT {
  private static final int TASKS = 30_000;
  private static final String RECORD =
      """
      {"definition":{"id":"t%d","title":"Task"},\
      "state":{"status":"submitted","agent_id":"agent-1","submitted_at":"2026-03-01T09:00:00.000Z"},\
      "origin":{"source":"added","at":"2026-03-01T09:00:00.000Z"}}""";

  @TempDir Path folder;

  @Test
  void killWhileTheJsonFileIsRewrittenLosesNothing() throws Exception {
    writeJsonBoard(TASKS);
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON)) {
      killUpgradeOnceItHasWritten(fleet, folder.resolve("state.json.tmp"));
    }
  }

  @Test
  void killInsideSqlitesTransactionLosesNothing() throws Exception {
    try (Fleet fleet = new Fleet(folder, StoreKind.SQLITE)) {
      fleet.run("init");
      try (Connection connection =
              DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("state.db"));
          Statement sql = connection.createStatement()) {
        sql.execute("DELETE FROM documents");
        sql.execute(
            "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT "
                + TASKS
                + ")"
                + " INSERT INTO documents SELECT 'task t' || i, '', printf('"
                + RECORD
                + "', i) FROM n");
        sql.execute("PRAGMA user_version = 1");
      }
      killUpgradeOnceItHasWritten(fleet, folder.resolve("state.db-wal"));
    }
  }

  @Test
  void killWhileAnOldBoardMigratesLosesNothing() throws Exception {
    writeJsonBoard(TASKS / 5);
    try (Fleet fleet = new Fleet(folder, StoreKind.JSON)) {
      String digest = fleet.run("snapshot", "--digest");
      killOnceItHasWritten(fleet.start("migrate", "sqlite"), folder.resolve("state.json.db-wal"));
      assertThat(fleet.run("inspect-state")).contains("JSON file");
      assertThat(fleet.run("migrate", "sqlite")).contains("Moved", digest);
    }
  }

  private void writeJsonBoard(int tasks) throws Exception {
    Files.writeString(
        folder.resolve("state.json"),
        "{\"format\":\"taskboard-state\",\"version\":1,\"generation\":\"c8f8dbb28372371c\",\"base\":1,\"commits\":[\n{\"n\":1,\"tasks\":["
            + IntStream.range(0, tasks).mapToObj(RECORD::formatted).collect(Collectors.joining(","))
            + "]}\n]}\n");
  }

  private static void killOnceItHasWritten(Process process, Path unfinished) throws Exception {
    while (process.isAlive() && unfinished.toFile().length() < 100_000) {
      Thread.sleep(1);
    }
    process.destroyForcibly().waitFor();
  }

  private static void killUpgradeOnceItHasWritten(Fleet fleet, Path unfinished) throws Exception {
    String digest = fleet.run("snapshot", "--digest");
    killOnceItHasWritten(fleet.start("reap"), unfinished);

    assertThat(fleet.run("inspect-state")).contains("version 1");
    assertThat(fleet.run("snapshot", "--digest")).isEqualTo(digest);
    fleet.run("reap");
    assertThat(fleet.run("inspect-state")).contains("version 3");
    assertThat(fleet.run("snapshot", "--digest")).isEqualTo(digest);
    assertThat(fleet.run("status")).contains(TASKS + " of " + TASKS + " tasks done");
  }
}
