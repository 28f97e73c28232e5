package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A board in a file, served on loopback, and a second handle on that file for the agents. */
abstract class ServedBoard {
  static final String COMMIT = "a".repeat(40);

  /** Years from the machine's time, so a countdown by the wrong clock shows. */
  private static final Instant START = Instant.parse("2020-03-01T09:00:00Z");

  @TempDir Path folder;
  Board board;
  Board served;
  HttpServer server;
  private volatile Instant now = START;

  @BeforeEach
  void openAndServe() {
    board = builder().createIfMissing(true).open();
    served = builder().open();
    server = HttpServer.builder(served).port(0).start();
  }

  @AfterEach
  void stop() {
    server.close();
    served.close();
    board.close();
  }

  void serveReadOnly() {
    server.close();
    served.close();
    served = builder().readOnly(true).open();
    server = HttpServer.builder(served).port(0).start();
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  static TaskSpec.Builder task(String id, String... dependsOn) {
    return TaskSpec.builder("Title of " + id).id(id).dependsOn(List.of(dependsOn));
  }

  void add(TaskSpec.Builder... tasks) {
    board.planner().addTasks(Stream.of(tasks).map(TaskSpec.Builder::build).toList());
  }

  void handIn(String taskId, String agentId) {
    board.claim(taskId, agentId);
    board.submit(taskId, agentId, COMMIT);
  }

  void failOnce(String taskId) {
    board.claim(taskId, "agent-1");
    board.worker("agent-1").fail(taskId, "The tests are red.");
  }

  Boards.Builder builder() {
    InstantSource time = () -> now;
    return Boards.builder()
        .stateFile(folder.resolve("board.json"))
        .clock(time.withZone(ZoneOffset.UTC));
  }
}
