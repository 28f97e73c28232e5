package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.TaskSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SqliteTest extends BoardFixture {
  @Override
  protected TestStore store() {
    return TestStore.SQLITE;
  }

  private Path file() {
    return folder.resolve("state.db");
  }

  private List<String> sql(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file())) {
      return Sql.run(connection, sql);
    }
  }

  private void assertRefusedUntouched(String cause) throws IOException {
    byte[] before = Files.readAllBytes(file());
    assertNeedsRestart(() -> builder().open(), file().toString(), cause);
    assertThat(builder().inspect().damage()).singleElement().asString().contains(cause);
    assertThat(file()).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("state.db");
  }

  @Test
  void newFileIsPrivateAndHasAWriteAheadLog() throws Exception {
    boardOf(task("a"));

    assertThat(sql("PRAGMA journal_mode")).containsExactly("wal");
    for (String name : List.of("state.db", "state.db-wal", "state.db-shm")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void sampleOfSchemaOneStillOpensAndTakesChanges() throws IOException {
    try (InputStream sample = SqliteTest.class.getResourceAsStream("schema-1.db")) {
      Files.copy(sample, file());
    }
    Board board = boardOf();

    assertThat(board.status("parser").submission().commitHash()).isEqualTo(COMMIT);
    assertThat(ids(board.listTasks("agent-2"))).containsExactly("docs", "café");
    assertThat(history(board, "parser")).containsExactly(EventType.CLAIMED, EventType.SUBMITTED);
    board.submit("docs", "agent-2", COMMIT);
    assertThat(ids(board.listTasks())).containsExactly("café", "release");
  }

  @Test
  void anotherProgramsDatabaseIsRefusedUntouched() throws Exception {
    sql("CREATE TABLE documents (key TEXT)");
    assertRefusedUntouched("not Taskboard's");
  }

  @Test
  void fileThatIsNoDatabaseIsRefusedUntouched() throws Exception {
    Files.writeString(file(), "{\"tasks\": []}\n");
    assertRefusedUntouched("not a SQLite database");
  }

  @Test
  void newerSchemaIsRefusedUntouchedEvenByABoardThatIsOpen() throws Exception {
    Board running = boardOf(task("a"));
    sql("PRAGMA user_version = 99");

    assertNeedsRestart(() -> running.claim("a", "agent-1"), "schema version 99");
    running.close();
    assertRefusedUntouched("upgrade Taskboard");
  }

  @Test
  void boardsThatStartTogetherMakeOneSchema() {
    List<Boards.Builder> builders = Stream.generate(this::builder).limit(8).toList();
    builders.stream()
        .map(
            builder ->
                CompletableFuture.runAsync(
                    () -> {
                      try (Board board = builder.open()) {
                        board.planner().addTasks(List.of(TaskSpec.builder("Mine").build()));
                      }
                    },
                    job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(boardOf().listTasks()).hasSize(8);
  }

  @Test
  void readingLeavesTheFolderAsItWas() throws IOException {
    Board early = open(builder().readOnly(true));
    assertThat(early.listTasks()).isEmpty();
    assertThat(folder).isEmptyDirectory();
    boardOf(task("a")).close();
    byte[] before = Files.readAllBytes(file());

    assertThat(ids(early.listTasks())).containsExactly("a");
    assertThat(builder().inspect().format()).isEqualTo("SQLite, schema version 3");
    assertThat(builder().inspect().sizeBytes()).hasValue(before.length);
    early.close();

    assertThat(file()).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("state.db");
  }

  @Test
  void fileRemovedWhileInUseAcknowledgesNothingMore() throws IOException {
    Board board = boardOf(task("a"));
    Files.delete(file());

    assertNeedsRestart(() -> board.claim("a", "agent-1"), "removed");
    assertNeedsRestart(() -> board.claim("a", "agent-1"), "removed");
    assertThat(file()).doesNotExist();
  }

  @Test
  void failedWriteChangesNothingAndTheNextSucceeds() throws SQLException {
    Board board = boardOf(task("a"));
    sql(
        "CREATE TRIGGER no_room BEFORE INSERT ON documents WHEN new.key LIKE 'task %'"
            + " BEGIN SELECT raise(FAIL, 'no room'); END");

    assertRetryable(() -> board.claim("a", "agent-1"), "no room");
    sql("DROP TRIGGER no_room");

    board.claim("a", "agent-2");
    assertThat(history(board, "a")).containsOnlyOnce(EventType.CLAIMED);
  }

  @Test
  void nameWithTheCharactersOfAUrlIsAFileName() {
    Path odd = folder.resolve("my board?mode=memory#100%.SQLITE");
    open(builder().stateFile(odd)).close();

    assertThat(builder().stateFile(odd).inspect().format()).startsWith("SQLite");
    assertThat(folder.toFile().list()).containsExactly(odd.getFileName().toString());
  }

  @Test
  void boardNameIsRefused() {
    assertRefused(ErrorCode.INVALID_INPUT, () -> builder().boardName("web").open(), "PostgreSQL");
  }

  @Test
  void healthCheckReadsTheBestReadyTask() throws SQLException {
    Board board = boardOf(task("a"));
    sql("UPDATE documents SET json = '{}' WHERE key = 'task a'");

    assertNeedsRestart(() -> board.admin().checkHealth(), "task a");
  }

  @Test
  void logThatAnotherProgramReplacedIsRefused() throws IOException {
    Board board = boardOf(task("a"));
    Path log = folder.resolve("state.db-wal");
    Files.move(Files.createFile(folder.resolve("other")), log, StandardCopyOption.ATOMIC_MOVE);

    assertNeedsRestart(() -> board.claim("a", "me"), "-wal", "replaced");
  }
}
