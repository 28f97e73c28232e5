package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Migration;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.ledger.BoardSettings;
import dev.agentlaunchpad.board.spi.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationTest extends BoardFixture {
  private static final String PASSWORD_FILE = "org.postgresql.pgpassfile";
  private static final List<TestStore> LASTING =
      List.of(TestStore.JSON, TestStore.SQLITE, TestStore.POSTGRES);

  @TempDir static Path home;
  private static String database;

  private TestStore store = TestStore.JSON;

  private record Place(String state, String boardName) {
    Boards.Builder on(Boards.Builder builder) {
      return builder.state(state).boardName(boardName);
    }

    Migration take(Boards.Builder board) {
      return board.migrate(state, boardName);
    }

    BoardAddress address() {
      return new BoardAddress(Location.parse(state), boardName);
    }
  }

  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  @Override
  protected TestStore store() {
    return store;
  }

  @AfterAll
  static void forgetPassword() {
    System.clearProperty(PASSWORD_FILE);
  }

  static Stream<Arguments> pairs() {
    return LASTING.stream().flatMap(from -> LASTING.stream().map(to -> Arguments.of(from, to)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void everythingTravels(TestStore from, TestStore to) throws Exception {
    store = from;
    Board old = boardOf(task("a"), task("b", "a"), task("c"), task("d", "c"));
    finish(old, "a", "ann");
    old.claim("c", "bob");
    old.planner().setGates(Set.of(Gate.CHECK));
    String token = old.tokens().add("bob", "worker");
    old.sideTable("notes").update("key", unused -> Optional.of("value"));
    String snapshot = snapshot(old);
    String digest = old.admin().digest();

    Place place = place(to, "new");
    assertThat(place.take(builder()).digest()).isEqualTo(digest);

    Board moved = open(place.on(builder()));
    assertThat(snapshot(moved)).isEqualTo(snapshot);
    assertThat(moved.tokens().authenticate(token)).isPresent();
    assertThat(moved.sideTable("notes").get("key")).contains("value");
    assertThat(ids(moved.listTasks("bob"))).containsExactly("b", "c");
    assertThat(moved.queries().summary().count(Status.SUBMITTED)).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "SQLITE", "POSTGRES"})
  void whatIsAcknowledgedDuringAMoveArrivesAndThenWritersAreRefused(TestStore from)
      throws Exception {
    store = from;
    Board running = boardOf();
    List<String> added = new ArrayList<>();
    CountDownLatch busy = new CountDownLatch(3);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (true) {
                added.add(
                    running
                        .planner()
                        .addTasks(List.of(TaskSpec.builder("More").build()))
                        .get(0)
                        .task()
                        .id());
                busy.countDown();
                LockSupport.parkNanos(5_000_000);
              }
            });
    busy.await();
    place(TestStore.SQLITE, "new").take(builder());

    assertThatThrownBy(writer::join)
        .cause()
        .isInstanceOf(BoardException.class)
        .hasMessageContaining("has moved");
    assertThat(ids(open(builder()).listTasks())).containsExactlyInAnyOrderElementsOf(added);
    assertNeedsRestart(running.admin()::reset, "Restart");
    assertNeedsRestart(running::listTasks, "Restart");
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "SQLITE", "POSTGRES"})
  void aWaitWithoutALimitEndsWhenTheBoardMoves(TestStore source) throws Exception {
    store = source;
    Board running = boardOf(task("a"));
    running.claim("a", "other");
    CompletableFuture<NextClaim> wait = running.worker("me").awaitNext(ClaimOptions.none(), null);

    place(TestStore.SQLITE, "new").take(builder());

    assertThatThrownBy(() -> wait.get(30, TimeUnit.SECONDS))
        .cause()
        .hasMessageContaining("has moved")
        .hasFieldOrPropertyWithValue("retryable", false);
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void aKillBeforeTheSourceLetsGoLeavesOneBoard(TestStore from, TestStore to) throws Exception {
    Place old = place(from, "old");
    Place copy = place(to, "new");
    Board running = open(old.on(builder()));
    running.planner().addTasks(List.of(task("a").build(), task("b").build()));
    migrateAndDie(old, copy, /* afterCommit= */ false);

    finish(open(copy.on(builder())), "a", "ann");
    assertThat(running.status("a").status()).isEqualTo(Status.SUBMITTED);
    copy.take(old.on(builder()));
    assertThat(ids(open(copy.on(builder())).listTasks())).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKillAfterTheSourceLetGoIsMadeGoodFromEitherEnd(boolean fromOld) throws Exception {
    Place old = place(TestStore.JSON, "old");
    Place copy = place(TestStore.SQLITE, "new");
    open(old.on(builder())).planner().addTasks(List.of(task("a").build()));
    migrateAndDie(old, copy, /* afterCommit= */ true);

    Place first = fromOld ? old : copy;
    assertNeedsRestart(first.on(builder()).readOnly(true)::open, "cut short");
    finish(open(first.on(builder())), "a", "ann");
    Files.delete(Path.of(old.state()));
    assertThat(open(copy.on(builder())).status("a").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void aCopyThatDiffersLeavesTheBoardWhereItIs() throws Exception {
    Board running = boardOf(task("a"));
    running.sideTable("notes").update("key", unused -> Optional.of("value"));
    Place lossy = place(TestStore.SQLITE, "new");
    open(lossy.on(builder())).close();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + lossy.state());
        Statement sql = connection.createStatement()) {
      sql.execute(
          "CREATE TRIGGER lose BEFORE INSERT ON documents WHEN NEW.key LIKE 'side %' BEGIN SELECT RAISE(IGNORE); END");
    }
    assertRefused(ErrorCode.STORAGE_ERROR, () -> lossy.take(builder()), "differs");
    assertThat(finish(running, "a", "ann").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void theFolderIsFoundAsBeforeEvenAfterTheProjectIsMoved() throws Exception {
    Path project = Files.createDirectory(folder.resolve("project"));
    try (Board board = BoardFolder.create(project).builder().createIfMissing(true).open()) {
      board.planner().addTasks(List.of(task("a").build()));
    }
    BoardFolder.find(project).orElseThrow().builder().migrate("sqlite");
    Boards.Builder found =
        BoardFolder.find(Files.move(project, folder.resolve("renamed"))).orElseThrow().builder();
    assertThat(ids(open(found).listTasks())).containsExactly("a");
    assertThat(found.inspect().location()).endsWith("renamed/.taskboard/state.db");
  }

  @Test
  void theTasksFileGoesOnFeedingABoardInAnotherFolder() throws Exception {
    Path tasks = tasksFile("[{'id': 'a', 'title': 'A'}]");
    Files.createDirectory(folder.resolve("deep"));
    place(TestStore.SQLITE, "deep/new").take(builder().tasksFile(tasks));
    tasksFile("[{'id': 'a', 'title': 'A'}, {'id': 'b', 'title': 'B'}]");
    assertThat(ids(open(builder().tasksFile(tasks)).listTasks())).containsExactly("a", "b");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aSecondMoveNeedsNoStoreInBetween() throws Exception {
    boardOf(task("a")).close();
    Place between = place(TestStore.SQLITE, "between");
    between.take(builder());
    place(TestStore.JSON, "last").take(builder());
    Files.delete(Path.of(between.state()));
    assertThat(ids(open(builder()).listTasks())).containsExactly("a");
  }

  @Test
  void aBoardCanMoveBack() {
    boardOf(task("a"), task("b")).close();
    builder().migrate("sqlite");
    finish(open(builder()), "a", "ann");
    builder().migrate(folder.resolve("state.json").toString());
    assertThat(builder().inspect().format()).contains("JSON");
    assertThat(ids(open(builder()).listTasks())).containsExactly("b");
  }

  @Test
  void aMoveThatIsRepeatedChangesNothing() {
    boardOf(task("a"));
    Migration first = builder().migrate("sqlite");
    Migration second = builder().migrate("sqlite");
    assertThat(List.of(second.from(), second.to())).containsOnly(first.to());
    assertThat(second.digest()).isEqualTo(first.digest());
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "SQLITE", "POSTGRES"})
  void anotherBoardIsNotOverwritten(TestStore to) throws Exception {
    Board mine = boardOf(task("a"));
    Place taken = place(to, "other");
    Board other = open(taken.on(builder()));
    other.planner().addTasks(List.of(task("theirs").build()));
    assertRefused(ErrorCode.CONFLICT, () -> taken.take(builder()), "holds a board");
    assertThat(ids(other.listTasks())).containsExactly("theirs");
    assertThat(ids(mine.listTasks())).containsExactly("a");
  }

  @Test
  void theAddressThatAnotherBoardOfTheFirstReleaseLeftIsNotOverwritten() throws Exception {
    Place mine = place(TestStore.JSON, "mine");
    Place theirs = place(TestStore.JSON, "theirs");
    for (Place place : List.of(mine, theirs)) {
      Files.writeString(
          Path.of(place.state()),
          """
          {"format":"taskboard-state","version":1,"generation":"1","base":1,"commits":[
          {"n":1,"meta":[{"epoch":0,"next_id":1}]}
          ]}
          """);
    }
    theirs.on(builder()).migrate("sqlite");
    assertRefused(ErrorCode.CONFLICT, () -> theirs.take(mine.on(builder())), "holds a board");
  }

  @Test
  void noNewBoardIsMadeWhereTheMovedOneIsMissing() throws Exception {
    boardOf(task("a")).close();
    Path moved = Path.of(builder().migrate("sqlite").to());
    Files.delete(moved);
    assertNeedsRestart(builder()::open, "has moved to", "not there");
    assertThat(moved).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres",
        "postgresql://ann:secret@127.0.0.1:1/work",
        "postgresql://127.0.0.1:1/work?sslmode=require&password=secret"
      })
  void aDestinationThatWillNotDoIsRefusedWithoutQuotingIt(String destination) {
    boardOf(task("a"));
    assertThatThrownBy(() -> builder().migrate(destination))
        .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_INPUT)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aBoardThatIsReadOnlyStays() {
    boardOf(task("a"));
    assertRefused(ErrorCode.READ_ONLY, () -> builder().readOnly(true).migrate("sqlite"));
    assertThat(folder.resolve("state.json.db")).doesNotExist();
  }

  @Test
  void aBoardInMemoryIsRefused() {
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> builder().inMemory().migrate("sqlite"), "snapshot");
  }

  /** Runs a migration whose process dies just before or after the source's commit. */
  private void migrateAndDie(Place from, Place to, boolean afterCommit) {
    BoardSettings settings =
        new BoardSettings(
            null,
            null,
            null,
            false,
            folder,
            List.of(),
            null,
            LEASE,
            8,
            clock,
            false,
            false,
            false,
            null,
            warnings::add);
    try (Store source = from.address().open(settings)) {
      Store dying =
          new Store() {
            @Override
            public <T> T read(Function<Reader, T> work) {
              return source.read(work);
            }

            @Override
            public <T> T write(Function<Writer, T> work) {
              source.write(
                  work.andThen(
                      result -> {
                        if (!afterCommit) {
                          throw new Killed();
                        }
                        return result;
                      }));
              throw new Killed();
            }

            @Override
            public void close() {}
          };
      BoardMigration migration =
          new BoardMigration(settings, from.address(), from.address(), to.address());
      assertThatThrownBy(() -> migration.run(dying)).isInstanceOf(Killed.class);
    }
  }

  private Place place(TestStore kind, String name) throws IOException {
    if (kind != TestStore.POSTGRES) {
      Path file = folder.resolve(name + (kind == TestStore.JSON ? ".json" : ".db"));
      return new Place(file.toString(), "default");
    }
    PostgresCluster cluster = PostgresCluster.shared();
    if (database == null) {
      database = cluster.newDatabase("");
      String line = "*:*:" + database + ":*:" + PostgresCluster.PASSWORD + "\n";
      System.setProperty(PASSWORD_FILE, Files.writeString(home.resolve("pgpass"), line).toString());
    }
    return new Place(
        cluster.url(database).replace(":" + PostgresCluster.PASSWORD, ""),
        UUID.randomUUID().toString());
  }

  private static String snapshot(Board board) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    board.admin().snapshot(out);
    return out.toString(UTF_8);
  }
}
