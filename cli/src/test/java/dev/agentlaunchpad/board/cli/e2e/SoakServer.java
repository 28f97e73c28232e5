package dev.agentlaunchpad.board.cli.e2e;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.mcp.StdioServer;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** {@code taskboard serve --tools worker}, on the {@link SharedClock} of its folder. */
public final class SoakServer {
  static final String CLOCK_FILE = "clock";
  static final Duration LEASE = Duration.ofMillis(500);

  private SoakServer() {}

  public static void main(String[] args) throws IOException {
    try (Board board =
        Boards.builder()
            .tasksFile(Path.of(System.getenv("TASKS_FILE")))
            .state(System.getenv("STATE_FILE"))
            .leaseDuration(LEASE)
            .clock(new SharedClock(Path.of(CLOCK_FILE)))
            .warnings(System.err::println)
            .open()) {
      StdioServer.serve(
          board,
          ToolSelection.parse("worker"),
          System.in,
          new FileOutputStream(FileDescriptor.out));
    }
  }
}
