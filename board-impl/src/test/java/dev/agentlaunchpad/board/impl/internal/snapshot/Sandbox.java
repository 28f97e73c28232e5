package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.impl.TestClock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A board in memory whose clock moves only when told to. */
final class Sandbox implements AutoCloseable {
  static final String COMMIT = "c".repeat(40);

  final Board board;
  private final TestClock clock = new TestClock();

  Sandbox() {
    this(Boards.builder().inMemory());
  }

  Sandbox(Boards.Builder builder) {
    board = builder.clock(clock).open();
  }

  Admin admin() {
    return board.admin();
  }

  void advance(Duration duration) {
    clock.advance(duration);
  }

  String add(TaskSpec.Builder spec) {
    return board.planner().addTasks(List.of(spec.build())).get(0).task().id();
  }

  String snapshot() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    admin().snapshot(out);
    return out.toString(UTF_8);
  }

  void restore(String snapshot) {
    admin().restore(new ByteArrayInputStream(snapshot.getBytes(UTF_8)));
  }

  List<String> diff(String snapshot) {
    return admin().diff(new ByteArrayInputStream(snapshot.getBytes(UTF_8)));
  }

  Instant instant() {
    return clock.instant();
  }

  @Override
  public void close() {
    board.close();
  }
}
