package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.cli.e2e.SoakHistory.Setting;
import dev.agentlaunchpad.board.impl.PostgresCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.function.Executable;

/** The harm that a soak does to its own processes. Each fault is over when its method returns. */
final class SoakFaults {
  private final Random random;
  private final List<SoakWorker> workers;
  private final SoakRecord record;
  private final SharedClock clock;
  private final List<Setting> settings = new ArrayList<>();
  private long settingSince = System.nanoTime();

  SoakFaults(Random random, List<SoakWorker> workers, SoakRecord record, SharedClock clock) {
    this.random = random;
    this.workers = workers;
    this.record = record;
    this.clock = clock;
    clock.setOffsetNanos(
        ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime());
  }

  void kill() {
    victim().ifPresent(SoakWorker::killServer);
  }

  /**
   * Mostly about as long as a lease, and now and then longer than PostgreSQL waits for a client.
   */
  void stop() throws IOException, InterruptedException {
    int millis = random.nextInt(12) == 0 ? 7000 : 100 + random.nextInt(900);
    Optional<ProcessHandle> victim = victim().flatMap(SoakWorker::process);
    if (victim.isEmpty()) {
      return;
    }
    long pid = victim.get().pid();
    run(List.of("sh", "-c", "kill -STOP " + pid));
    try {
      Thread.sleep(millis);
      if (isStopped(pid)) {
        record.count(SoakRecord.Sign.SERVERS_SEEN_STOPPED);
      }
    } finally {
      run(List.of("sh", "-c", "kill -CONT " + pid));
    }
  }

  /** Stops a reader at any point of its start or its reading. The work has to go on meanwhile. */
  void stopReader(Fleet fleet, Executable meanwhile) throws Throwable {
    Process reader = fleet.start("events", "--follow", "--type", "deleted");
    try {
      Thread.sleep(200 + random.nextInt(1500));
      run(List.of("sh", "-c", "kill -STOP " + reader.pid()));
      meanwhile.execute();
      if (isStopped(reader.pid())) {
        record.count(SoakRecord.Sign.READERS_SEEN_STOPPED);
      }
    } finally {
      reader.destroyForcibly().waitFor();
    }
  }

  /** Removes the lock or the log, and gives SQLite's users the time to save what that held. */
  void removeSideFiles(String state, StoreKind store) throws IOException, InterruptedException {
    List<String> suffixes =
        switch (store) {
          case JSON -> List.of(".lock");
          case SQLITE -> List.of("-wal", "-shm");
          case POSTGRES -> List.of();
        };
    for (String suffix : suffixes) {
      if (Files.deleteIfExists(Path.of(state + suffix))) {
        record.count(SoakRecord.Sign.SIDE_FILES_REMOVED);
      }
    }
    for (int i = 0;
        store == StoreKind.SQLITE && i < 3000 && !Files.exists(Path.of(state + "-wal"));
        i++) {
      Thread.sleep(10);
    }
  }

  private static boolean isStopped(long pid) throws IOException {
    Path status = Path.of("/proc/" + pid + "/status");
    return Files.exists(status) && Files.readString(status).contains("(stopped)");
  }

  /** Lets the servers' files grow by less than a few changes, so that a write is cut part way. */
  void fillDisk(Path file) throws IOException, InterruptedException {
    List<ProcessHandle> servers =
        workers.stream().flatMap(worker -> worker.process().stream()).toList();
    // SQLite writes its log from the start again, so there the limit has to be within the file.
    long size = Files.size(file);
    long bytes =
        file.toString().endsWith("-wal")
            ? random.nextLong(size + 1)
            : size + random.nextInt(20_000);
    limitFiles(List.of(), servers, bytes);
  }

  /** The database cannot write its log, upon which it ends every session and recovers. */
  void fillDisk(PostgresCluster cluster) throws IOException, InterruptedException {
    List<ProcessHandle> sessions =
        cluster
            .sql(
                "postgres",
                "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()")
            .stream()
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
            .toList();
    limitFiles(PostgresCluster.UNPRIVILEGED, sessions, 0);
  }

  /** Back by little, as leases that nobody ends then last so much longer. */
  void jumpBack() {
    jump(-200 - random.nextInt(1500));
  }

  void jumpForward() {
    jump(
        random.nextBoolean()
            ? 200 + random.nextInt(600)
            : Duration.ofHours(1 + random.nextInt(48)).toMillis());
  }

  /**
   * Far enough for the live leases to be taken over, and back to where they would still be live.
   */
  void jumpThereAndBack() throws InterruptedException {
    jump(1000);
    Thread.sleep(20 + random.nextInt(100));
    jump(-1200);
  }

  List<Setting> clockSettings() {
    List<Setting> all = new ArrayList<>(settings);
    all.add(new Setting(clock.offsetNanos(), settingSince, Long.MAX_VALUE));
    return all;
  }

  private void jump(long millis) {
    long offset = clock.offsetNanos();
    long before = System.nanoTime();
    clock.setOffsetNanos(offset + Duration.ofMillis(millis).toNanos());
    settings.add(new Setting(offset, settingSince, System.nanoTime()));
    settingSince = before;
  }

  private Optional<SoakWorker> victim() {
    List<SoakWorker> shuffled = new ArrayList<>(workers);
    Collections.shuffle(shuffled, random);
    return shuffled.stream().filter(worker -> worker.process().isPresent()).findFirst();
  }

  private void limitFiles(List<String> asOwner, List<ProcessHandle> writers, long bytes)
      throws IOException, InterruptedException {
    try {
      setFileLimit(asOwner, writers, Long.toString(bytes));
      Thread.sleep(300 + random.nextInt(500));
    } finally {
      setFileLimit(asOwner, writers, "unlimited");
    }
  }

  private static void setFileLimit(List<String> asOwner, List<ProcessHandle> writers, String limit)
      throws IOException, InterruptedException {
    for (ProcessHandle writer : writers) {
      if (writer.isAlive()) {
        List<String> command = new ArrayList<>(asOwner);
        command.addAll(List.of("prlimit", "--pid=" + writer.pid(), "--fsize=" + limit + ":"));
        run(command);
      }
    }
  }

  /** The target may just have ended. A fault that never works shows as a missing sign. */
  private static void run(List<String> command) throws IOException, InterruptedException {
    new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start().waitFor();
  }
}
