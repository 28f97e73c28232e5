package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Servers and a worker, each with a board of its own on one state file and one clock. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class A2aFixture {
  static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
  static final Duration LEASE = Duration.ofHours(1);

  final List<String> warnings = new CopyOnWriteArrayList<>();
  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2026-03-01T09:30:00Z"));
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final Deque<HttpServer> servers = new ArrayDeque<>();
  @TempDir Path folder;

  /** The board as another process sees it. */
  Board board;

  @BeforeEach
  void openBoard() {
    board = open(false);
  }

  @AfterEach
  void closeAll() throws Exception {
    stopServers();
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  Board open(boolean readOnly) {
    InstantSource time = now::get;
    Board another =
        Boards.builder()
            .stateFile(folder.resolve("state.json"))
            .createIfMissing(!readOnly)
            .readOnly(readOnly)
            .leaseDuration(LEASE)
            .clock(time.withZone(ZoneOffset.UTC))
            .open();
    opened.push(another);
    return another;
  }

  Peer serve() {
    return serve(server());
  }

  HttpServer.Builder server() {
    return HttpServer.builder(open(false));
  }

  Peer serve(HttpServer.Builder builder) {
    HttpServer server = builder.port(0).warnings(warnings::add).start();
    servers.push(server);
    return new Peer(server.uri(), List.of());
  }

  void stopServers() {
    while (!servers.isEmpty()) {
      servers.pop().close();
    }
  }

  void pass(Duration time) {
    now.updateAndGet(before -> before.plus(time));
  }

  void finish(String taskId) {
    board.claim(taskId, "worker");
    board.submit(taskId, "worker", COMMIT);
  }

  List<String> comments(String taskId) {
    return board.queries().brief(taskId).comments().stream().map(Brief.Note::text).toList();
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }
}
