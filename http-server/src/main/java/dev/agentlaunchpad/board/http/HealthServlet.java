package dev.agentlaunchpad.board.http;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.http.internal.Bodies;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Tells whether the store can be read. Anyone may ask, so it says nothing more. */
final class HealthServlet extends HttpServlet {
  private final transient Board board;

  HealthServlet(Board board) {
    this.board = board;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      board.tokens().list();
      Bodies.sendJson(response, 200, "{\"status\":\"ok\"}");
    } catch (BoardException e) {
      Bodies.sendJson(response, 503, "{\"status\":\"unavailable\"}");
    }
  }
}
