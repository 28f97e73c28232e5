package dev.agentlaunchpad.board.mcp;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.mcp.internal.stdio.StdioConnection;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Serves a board to one MCP client over a pair of streams, a JSON-RPC message a line.
 *
 * <p>Calls take effect in the order they arrive, and those that arrive together share a sync. A bad
 * line gets a JSON-RPC error and the server goes on. While a call stalls, a second thread reads on
 * and answers what needs no board. Nothing but protocol is written.
 */
public final class StdioServer {
  private StdioServer() {}

  /**
   * Serves on this thread until the input ends or the client stops reading. By then every call that
   * was read is answered and every wait is cancelled. Closes neither the streams nor the board.
   *
   * @throws UncheckedIOException if the input cannot be read
   */
  public static void serve(Board board, ToolSelection tools, InputStream in, OutputStream out) {
    serve(Catalogue.of(board, tools), in, out);
  }

  /** As {@link #serve(Board, ToolSelection, InputStream, OutputStream)}, for any catalogue. */
  public static void serve(Catalogue catalogue, InputStream in, OutputStream out) {
    StdioConnection.serve(catalogue.toolbox(), in, out);
  }
}
