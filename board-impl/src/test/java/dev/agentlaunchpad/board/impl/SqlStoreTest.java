package dev.agentlaunchpad.board.impl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.internal.store.MemoryStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.JdbcStore;
import dev.agentlaunchpad.board.impl.internal.store.jdbc.PostgresUrl;
import dev.agentlaunchpad.board.spi.Document;
import dev.agentlaunchpad.board.spi.Range;
import dev.agentlaunchpad.board.spi.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for both SQL stores, beyond the store suite. */
@Timeout(120)
class SqlStoreTest extends OnJsonFile {
  private static final String ODD = "\0\n\\'\"{,}NULL ?;é😀";

  private record Indexed(
      @Override String key, @Override String json, @Override List<String> indexKeys)
      implements Document {}

  private Boards.Builder on(TestStore store) {
    return store.create(folder).apply(builder());
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES"})
  void randomChangesReadBackAsFromMemoryWhateverTheCollation(TestStore kind) {
    try (Store store = kind == TestStore.SQLITE ? sqlite() : postgresThatSortsForPeople()) {
      Store model = new MemoryStore();
      for (int seed = 0; seed < 60; seed++) {
        assertThat(play(store, seed)).as("transaction %d", seed).isEqualTo(play(model, seed));
      }
    }
  }

  @Test
  void whatAWriterKeepsForItsNextCallNeverHidesTheChangesOfAnother() {
    try (Store one = sqlite();
        Store other = sqlite()) {
      Store model = new MemoryStore();
      for (int seed = 0; seed < 200; seed++) {
        Store store = seed % 7 < 5 ? one : other;
        assertThat(play(store, seed)).as("transaction %d", seed).isEqualTo(play(model, seed));
      }
    }
  }

  private Store sqlite() {
    return JdbcStore.sqlite(folder.resolve("state.db"), /* readOnly= */ false);
  }

  private static Store postgresThatSortsForPeople() {
    PostgresCluster cluster = PostgresCluster.shared();
    boolean hasIcu =
        Integer.parseInt(cluster.sql("postgres", "SHOW server_version_num").get(0)) >= 150_000;
    String database = cluster.newDatabase(hasIcu ? "LOCALE_PROVIDER icu ICU_LOCALE 'en'" : "");
    return JdbcStore.postgres(PostgresUrl.parse(cluster.url(database), Map.of()), "random");
  }

  /** One transaction of random steps, undone one time in five. Returns what it read. */
  private static List<String> play(Store store, int seed) {
    Random random = new Random(seed);
    List<String> seen = new ArrayList<>();
    try {
      store.write(
          writer -> {
            IntStream.range(0, 30).forEach(i -> step(writer, random, seen));
            if (seed % 5 == 4) {
              throw new CancellationException();
            }
            return true;
          });
    } catch (CancellationException e) {
      seen.add("undone");
    }
    return seen;
  }

  private static void step(Store.Writer writer, Random random, List<String> seen) {
    String key = word(random);
    String from = word(random);
    String to = random.nextBoolean() ? from + "~" : "~~~";
    int limit = 1 + random.nextInt(6);
    Range range =
        random.nextBoolean() ? Range.ascending(from, to, limit) : Range.descending(from, to, limit);
    switch (random.nextInt(200) == 0 ? -1 : random.nextInt(7)) {
      case -1 -> writer.clear();
      case 0 -> writer.remove(key);
      case 1 -> seen.add(Optional.ofNullable(writer.get(key)).map(Document::json).orElse("none"));
      case 2 -> writer.byKey(range).forEach(found -> seen.add(found.key() + found.json()));
      case 3 -> writer.byIndex(range).forEach(e -> seen.add(e.getKey() + e.getValue().json()));
      default ->
          writer.put(
              new Indexed(
                  key,
                  "{\"n\":" + random.nextInt() + "}",
                  Stream.generate(() -> word(random) + key).limit(random.nextInt(4)).toList()));
    }
  }

  private static String word(Random random) {
    return "" + "aB \\\"{~".charAt(random.nextInt(7)) + "aB _".charAt(random.nextInt(4));
  }

  @Test
  void boardCarriedThroughEveryStoreKeepsItsSnapshot() {
    Board first = boardOf();
    first.admin().populate("sprint_demo");
    first.planner().addTasks(List.of(TaskSpec.builder(ODD).id("odd").description(ODD).build()));
    first.worker("agent-1").comment("odd", ODD);
    byte[] original = snapshot(first);

    byte[] carried = original;
    for (Boards.Builder next :
        List.of(
            on(TestStore.SQLITE),
            on(TestStore.POSTGRES),
            builder().stateFile(folder.resolve("back.json")))) {
      Board board = open(next);
      board.admin().restore(new ByteArrayInputStream(carried));
      carried = snapshot(board);
      assertThat(carried).asString(UTF_8).isEqualTo(new String(original, UTF_8));
      assertThat(ids(board.listTasks())).isEqualTo(ids(first.listTasks()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES"})
  void restoreOfMoreThanOneBatchReplacesEverythingAndReportsItsProgress(TestStore kind) {
    Board board = open(on(kind));
    board
        .planner()
        .addTasks(IntStream.range(0, 2500).mapToObj(i -> task("t" + i).build()).toList());
    List<Double> taking = new ArrayList<>();
    ByteArrayOutputStream before = new ByteArrayOutputStream();
    board.admin().snapshot(before, taking::add);
    finish(board, "t7", "agent-1");

    List<Double> restoring = new ArrayList<>();
    board.admin().restore(new ByteArrayInputStream(before.toByteArray()), restoring::add);

    assertThat(snapshot(board)).isEqualTo(before.toByteArray());
    assertThat(board.listTasks()).hasSize(2500);
    assertThat(List.of(taking, restoring))
        .allSatisfy(
            shares ->
                assertThat(shares).hasSizeGreaterThan(9).isSorted().startsWith(0.0).endsWith(1.0));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES"})
  void longestIdsFitTheIndex(TestStore kind) {
    Random random = new Random(1);
    Supplier<String> longest = () -> new String(random.ints(256, 0x4e00, 0x9fff).toArray(), 0, 256);
    String first = longest.get();
    String second = longest.get();
    String agent = longest.get();
    Board board = open(on(kind));
    board
        .planner()
        .addTasks(
            List.of(
                task(first).build(),
                task(second, first).assignee(agent).capabilities(List.of("java")).build()));

    finish(board, first, agent);

    assertThat(ids(board.listTasks())).containsExactly(second);
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRES"})
  void interruptsFailNoCallAndAreKept(TestStore kind) throws Exception {
    Board board = open(on(kind));
    board.planner().addTasks(IntStream.range(0, 40).mapToObj(i -> task("t" + i).build()).toList());
    List<CompletableFuture<Boolean>> results = new ArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (Task task : board.listTasks()) {
      Supplier<Boolean> work =
          () -> {
            Thread.currentThread().interrupt();
            board.status(task.id());
            finish(board, task.id(), "for " + task.id());
            return Thread.interrupted();
          };
      results.add(CompletableFuture.supplyAsync(work, job -> threads.add(new Thread(job))));
    }
    threads.forEach(Thread::start);
    while (threads.stream().anyMatch(Thread::isAlive)) {
      threads.forEach(Thread::interrupt);
      Thread.sleep(5);
    }

    assertThat(results).allMatch(CompletableFuture::join);
    assertThat(board.listTasks()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "state.db, org.xerial:sqlite-jdbc",
    "postgresql://127.0.0.1:1/x, org.postgresql:postgresql"
  })
  void missingDriverIsNamed(String state, String artifact) throws Exception {
    List<URL> withoutDrivers = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*(sqlite-jdbc|postgresql|HikariCP)-[\\d.]+\\.jar")) {
        withoutDrivers.add(Path.of(entry).toUri().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(
            withoutDrivers.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object builder = loader.loadClass(Boards.class.getName()).getMethod("builder").invoke(null);
      Class<?> type = builder.getClass();
      type.getMethod("state", String.class)
          .invoke(builder, state.contains("://") ? state : folder.resolve(state).toString());
      type.getMethod("createIfMissing", boolean.class).invoke(builder, true);

      assertThatThrownBy(() -> type.getMethod("open").invoke(builder))
          .cause()
          .hasMessageContaining("needs " + artifact);
    }
  }

  private static byte[] snapshot(Board board) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    board.admin().snapshot(out);
    return out.toByteArray();
  }
}
