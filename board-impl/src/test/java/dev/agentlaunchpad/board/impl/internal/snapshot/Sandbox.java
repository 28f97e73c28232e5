package dev.agentlaunchpad.board.impl.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Admin;
import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.impl.Boards;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** A board in memory whose clock moves only when told to. */
final class Sandbox extends Clock implements AutoCloseable {
  static final String COMMIT = "c".repeat(40);

  final Board board;
  private volatile Instant now = Instant.parse("2026-03-01T09:30:00Z");

  Sandbox() {
    this(Boards.builder().inMemory());
  }

  Sandbox(Boards.Builder builder) {
    board = builder.clock(this).open();
  }

  Admin admin() {
    return board.admin();
  }

  void advance(Duration duration) {
    now = now.plus(duration);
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

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    board.close();
  }
}
