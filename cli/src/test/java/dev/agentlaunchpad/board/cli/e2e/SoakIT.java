package dev.agentlaunchpad.board.cli.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Change;
import dev.agentlaunchpad.board.cli.e2e.SoakRecord.Sign;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Workers on real processes under one fault after another. {@code bench/soak} runs it for longer.
 */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class SoakIT {
  private static final int SECONDS = Integer.getInteger("soak.seconds", 10);
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final int WORKERS = 4;

  /** How long the board may take to work again after a fault, and the last fault to strike. */
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final Random random = new Random(SEED);
  private SoakRecord record;
  private final Map<String, List<String>> dependencies = new HashMap<>();
  private final List<SoakWorker> workers = new ArrayList<>();

  static Stream<StoreKind> stores() {
    String named = System.getProperty("soak.store", "all");
    return named.equals("all")
        ? Stream.of(StoreKind.values())
        : Stream.of(StoreKind.valueOf(named.toUpperCase(Locale.ROOT)));
  }

  @ParameterizedTest
  @MethodSource("stores")
  void promisesHoldUnderEveryFault(StoreKind store) throws Throwable {
    record = new SoakRecord(store);
    SoakFaults faults =
        new SoakFaults(
            random, workers, record, new SharedClock(folder.resolve(SoakServer.CLOCK_FILE)));
    int tasks = 3000 + 200 * SECONDS;
    ExecutorService clients = Executors.newFixedThreadPool(WORKERS);
    // A full disk crashes PostgreSQL, so the soak keeps off the cluster that other tests share.
    try (PostgresCluster cluster = store == StoreKind.POSTGRES ? PostgresCluster.create() : null;
        Fleet fleet = new Fleet(folder, store).withTasks(tasks, this::chooseDependencies)) {
      if (cluster != null) {
        fleet.variables.put("STATE_FILE", cluster.url());
      }
      String state = fleet.variables.get("STATE_FILE");
      Executable fullDisk =
          switch (store) {
            case JSON -> () -> faults.fillDisk(Path.of(state));
            case SQLITE -> () -> faults.fillDisk(Path.of(state + "-wal"));
            case POSTGRES -> () -> faults.fillDisk(cluster);
          };
      for (int i = 1; i <= WORKERS; i++) {
        workers.add(new SoakWorker("agent-" + i, fleet, random.nextLong(), record, tasks));
      }
      List<Future<Void>> running = workers.stream().map(clients::submit).toList();
      try {
        strike(
            List.of(
                faults::kill,
                faults::stop,
                () -> faults.stopReader(fleet, this::awaitWork),
                () -> faults.removeSideFiles(state, store),
                fullDisk,
                faults::jumpBack,
                faults::jumpForward,
                faults::jumpThereAndBack));
      } finally {
        workers.forEach(SoakWorker::leave);
        for (Future<Void> client : running) {
          client.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
      }
      fleet.killAll();

      List<String> violations = SoakChecker.violations(history(state, faults));
      System.out.printf(
          "Soak on %s, seed %d: %s, %d violations%n", store, SEED, record, violations.size());
      assertThat(violations).as("violations; the board is in %s", folder).isEmpty();
      assertThat(record.surprises).isEmpty();
      assertThat(record.missingSigns()).as("what never happened").isEmpty();
    } finally {
      clients.shutdownNow();
    }
  }

  private List<String> chooseDependencies(int task) {
    List<String> chosen =
        task < 30
            ? List.of()
            : random
                .ints(random.nextInt(3), task - 30, task)
                .distinct()
                .mapToObj(i -> "t" + i)
                .toList();
    dependencies.put("t" + task, chosen);
    return chosen;
  }

  /** Goes on past its time, within {@link #PATIENCE}, while a slow machine still owes a sign. */
  private void strike(List<Executable> faults) throws Throwable {
    awaitWork();
    long end = System.nanoTime() + Duration.ofSeconds(SECONDS).toNanos();
    List<Executable> round = new ArrayList<>(faults);
    while (System.nanoTime() < end + (record.missingSigns().isEmpty() ? 0 : PATIENCE.toNanos())) {
      Collections.shuffle(round, random);
      for (Executable fault : round) {
        fault.execute();
        awaitWork();
      }
    }
  }

  private void awaitWork() throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (int goal = record.seen(Sign.SUBMISSIONS) + 15; record.seen(Sign.SUBMISSIONS) < goal; ) {
      assertThat(System.nanoTime())
          .withFailMessage(
              () ->
                  "The work has come to a halt in "
                      + folder
                      + " after "
                      + record
                      + record.surprises)
          .isLessThan(deadline);
      Thread.sleep(10);
    }
  }

  private SoakHistory history(String state, SoakFaults faults) {
    Boards.Builder builder = Boards.builder().state(state).readOnly(true);
    try (Board board = builder.open()) {
      List<Change> log = new ArrayList<>();
      String cursor = null;
      do {
        Page<Event> page =
            board
                .queries()
                .events(EventFilter.builder().build(), PageRequest.first(1000).at(cursor));
        page.items()
            .forEach(event -> log.add(new Change(event.type(), event.taskId(), event.actor())));
        cursor = page.nextCursor();
      } while (cursor != null);
      Map<String, String> submitters = new HashMap<>();
      for (Task task : board.queries().tasks()) {
        if (task.status() == Status.SUBMITTED) {
          submitters.put(task.id(), task.submission().agentId());
        }
      }
      return new SoakHistory(dependencies, record.calls(), faults.clockSettings(), log, submitters);
    }
  }
}
