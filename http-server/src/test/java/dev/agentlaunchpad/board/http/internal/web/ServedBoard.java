package dev.agentlaunchpad.board.http.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.http.HttpServer;
import dev.agentlaunchpad.board.impl.Boards;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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

  Task handIn(String taskId, String agentId) {
    board.claim(taskId, agentId);
    return board.submit(taskId, agentId, COMMIT);
  }

  void handIn(String taskId, Completion.Builder work) {
    board.claim(taskId, "agent-1");
    board.worker("agent-1").complete(taskId, work.build());
  }

  void block(String taskId, String reason) {
    board.claim(taskId, "agent-1");
    board.worker("agent-1").block(taskId, reason);
  }

  /** Adds the tasks t000, t001 and so on. */
  void addMany(int count, String... dependsOn) {
    add(
        IntStream.range(0, count)
            .mapToObj(i -> task(String.format("t%03d", i), dependsOn))
            .toArray(TaskSpec.Builder[]::new));
  }

  /** Serves again on the same port, with these settings. */
  void restart(UnaryOperator<HttpServer.Builder> settings) {
    server.close();
    server = settings.apply(HttpServer.builder(served).port(server.uri().getPort())).start();
  }

  void failOnce(String taskId) {
    board.claim(taskId, "agent-1");
    board.worker("agent-1").fail(taskId, "The tests are red.");
  }

  static String git(Path project, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("git", "-C", project.toString()));
    Collections.addAll(command, "-c", "user.name=Test", "-c", "user.email=test@localhost");
    Collections.addAll(command, arguments);
    Process git = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(git.waitFor()).as(output).isZero();
    return output;
  }

  Boards.Builder builder() {
    InstantSource time = () -> now;
    return Boards.builder()
        .projectFolder(folder)
        .stateFile(folder.resolve("board.json"))
        .clock(time.withZone(ZoneOffset.UTC));
  }
}
