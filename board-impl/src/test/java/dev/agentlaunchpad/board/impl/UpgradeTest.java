package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.impl.internal.model.Index;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sample of format 1, on every store. */
class UpgradeTest extends OnEveryStore {
  private Store raw;
  private String database;

  /** A document with just the index keys that format 1 gave it. */
  private record Old(String key, String json, List<String> indexKeys) implements Document {
    static Old of(Document document) {
      return new Old(
          document.key(),
          document.json(),
          document.indexKeys().stream().filter(key -> Index.isKeptIn(1, key)).toList());
    }
  }

  @BeforeEach
  void storeTheSample() throws IOException, SQLException {
    try (InputStream in = getClass().getResourceAsStream("state-1.json")) {
      Files.copy(in, folder.resolve("state.json"));
    }
    database = store() == TestStore.POSTGRES ? PostgresCluster.shared().newDatabase("") : null;
    raw = store().open(folder, database == null ? null : PostgresCluster.shared().url(database));
    if (store() != TestStore.JSON) {
      try (Store sample = TestStore.JSON.open(folder, null)) {
        raw.write(
            writer -> {
              documents(sample).forEach(document -> writer.put(Old.of(document)));
              return true;
            });
      }
    }
    if (store() == TestStore.SQLITE) {
      try (Connection connection =
          DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("state.db"))) {
        Sql.run(connection, "PRAGMA user_version = 1");
      }
    } else if (database != null) {
      PostgresCluster.shared().sql(database, "DELETE FROM taskboard.migrations WHERE version > 1");
    }
  }

  @AfterEach
  void closeStore() {
    raw.close();
  }

  @Override
  protected Boards.Builder builder() {
    return switch (store()) {
      case MEMORY -> super.builder().store(raw);
      case POSTGRES ->
          super.builder().state(PostgresCluster.shared().url(database)).boardName("default");
      case JSON, SQLITE -> super.builder();
    };
  }

  private static List<Document> documents(Store store) {
    return store.read(reader -> reader.byKey(Range.ascending(" ", "~", 10_000)));
  }

  private List<String> stored() {
    return documents(raw).stream().map(Document::json).toList();
  }

  /** All that needs the indexes and counters of format 2. */
  private static List<Object> reports(Board board) {
    Summary summary = board.queries().summary();
    return List.of(
        Stream.of(Status.values()).map(summary::count).toList(),
        summary.earnings(),
        ids(summary.unfinished()),
        ids(board.queries().finished(TaskFilter.builder().build(), PageRequest.first()).items()),
        board.admin().digest());
  }

  @Test
  void oldBoardIsReadWholeAndLeftAsItIs() {
    List<String> before = stored();

    Board board = open(builder().readOnly(true));

    List<Task> all = board.queries().tasks();
    for (Status status : Status.values()) {
      assertThat(board.queries().summary().count(status))
          .isPositive()
          .isEqualTo(all.stream().filter(task -> task.status() == status).count());
    }
    assertThat(board.admin().digest()).isEqualTo(ReleasedFormatsTest.DIGEST);
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void firstChangeUpgradesAndKeepsEveryAnswer() {
    Board looking = open(builder().readOnly(true));
    List<Object> before = reports(looking);

    boardOf().admin().reap();

    assertThat(stored()).anyMatch(json -> json.startsWith("{\"format\":3,"));
    assertThat(builder().inspect().format()).matches("memory|.* version 3");
    assertThat(reports(looking)).isEqualTo(reports(boardOf())).isEqualTo(before);
  }

  @Test
  void changeThatFailsUpgradesNothing() {
    List<String> before = stored();

    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> boardOf().claim("unknown", "me"));

    assertThat(stored()).isEqualTo(before);
    assertThat(builder().inspect().format()).matches("memory|.* version 1");
  }
}
