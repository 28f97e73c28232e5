package dev.agentlaunchpad.board.http.internal.web;

import static dev.agentlaunchpad.board.operations.WorkOperations.io;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.http.internal.AccessFilter;
import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.http.internal.BodyFilter;
import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.JsonObject;
import dev.agentlaunchpad.board.http.internal.Streams;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.ToolReply;
import dev.agentlaunchpad.board.runner.Project;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The web board's routes. Public only so that the server can mount it; it is no API. */
public final class WebBoardServlet extends HttpServlet {
  /** The page shows what these tools would, so a token needs them. */
  public static final List<String> READING_TOOLS = List.of("search_tasks", "show_task");

  private static final String ASSETS = "/ui/assets/";
  private static final String ACTIONS = "/ui/actions/";

  /** Another site cannot send this header without a CORS preflight, and none is ever granted. */
  private static final String PAGE_HEADER = "Taskboard-Page";

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private final transient Board board;
  private final transient Project project;

  /** The page of this board, to be mounted at {@code /} behind the server's access filter. */
  public WebBoardServlet(Board board) {
    this.board = board;
    this.project = Project.of(board);
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    response.setHeader("Content-Security-Policy", POLICY);

    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cache-Control", "no-store");
    try {
      if (!answer(request, response)) {
        String asked = request.getMethod() + " " + Wire.clip(request.getServletPath(), 100);
        String message = "Nothing answers " + asked + ". The web board is at /, and MCP at /mcp.";
        Bodies.sendError(response, 404, ErrorCode.INVALID_INPUT, message);
      }
    } catch (BoardException e) {
      sendRefusal(response, statusOf(e), e);
    }
  }

  private boolean answer(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getServletPath();
    boolean isGet = request.getMethod().equals("GET");
    boolean isRead = isGet || request.getMethod().equals("HEAD");
    if (isRead && path.equals("/")) {
      return Assets.send("index.html", request, response);
    } else if (isRead && path.startsWith(ASSETS)) {
      return Assets.send(path.substring(ASSETS.length()), request, response);
    } else if (isRead && path.equals("/ui/state")) {
      sendState(request, response);
    } else if (isRead && path.equals("/ui/task")) {
      reader(request);
      send(response, DialogFacts.about(board, address(request).id("task")));
    } else if (isRead && path.equals("/ui/tasks")) {
      reader(request);
      send(response, DialogFacts.matching(board, address(request).optionalId("q")));
    } else if (isRead && path.equals("/ui/diff")) {
      Fields address = operatorsAddress(request);
      send(
          response,
          AttemptView.toJson(io(() -> project.diff(address.id("task"), address.id("commit")))));
    } else if (isRead && path.equals("/ui/work")) {
      send(response, io(() -> AttemptView.diff(project, operatorsAddress(request))));
    } else if (isRead && path.equals("/ui/log")) {
      send(response, io(() -> AttemptView.log(project, operatorsAddress(request))));
    } else if (isRead && path.equals("/ui/timeline")) {
      reader(request);
      send(response, RunView.timeline(board));
    } else if (isGet && path.equals("/ui/changes")) {
      reader(request);
      Streams.open(request, response)
          .ifPresent(stream -> ChangeNotices.follow(board.queries(), stream));
    } else if (request.getMethod().equals("POST") && path.startsWith(ACTIONS)) {
      act(path.substring(ACTIONS.length()), request, response);
    } else {
      return false;
    }
    return true;
  }

  private void sendState(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Actions actions = new Actions(board, reader(request));
    JsonObject viewer = actions.offer().with("has_token", AccessFilter.requiresToken(request));
    JsonObject state = PageState.read(board, actions, address(request));
    send(response, state.with("viewer", viewer));
  }

  /** No tool shows the project's code, so no agent's token does. */
  private static Fields operatorsAddress(HttpServletRequest request) {
    requireOwnPage(request);
    if (Caller.of(request).agentId().isPresent()) {
      throw new BoardException(
          ErrorCode.FORBIDDEN, "Only the operator sees the changed files and logs.");
    }
    return address(request);
  }

  private void act(String tool, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    requireOwnPage(request);
    String key = request.getHeader("Idempotency-Key");
    ToolReply reply =
        new Actions(board, reader(request)).run(tool, BodyFilter.bodyOf(request), key);
    BoardException refusal = reply.refusal();
    if (refusal != null) {
      sendRefusal(response, 422, refusal);
    } else {
      Bodies.sendJson(response, 200, reply.text());
    }
  }

  private static void sendRefusal(HttpServletResponse response, int status, BoardException refusal)
      throws IOException {
    BoardException told = refusal.withoutAdvice();
    // Every second part is the name of a field, for which the page has a label.
    List<String> parts = List.of(told.message(name -> "\0" + name + "\0").split("\0", -1));
    Object error =
        Json.object("code", told.code().name(), "message", told.getMessage(), "parts", parts);
    Bodies.sendJson(response, status, Json.text(Map.of("error", error)));
  }

  private static void requireOwnPage(HttpServletRequest request) {
    if (request.getHeader(PAGE_HEADER) == null) {
      throw new BoardException(
          ErrorCode.FORBIDDEN, "Only the board's own page acts here. Programs use /mcp.");
    }
  }

  private static Fields address(HttpServletRequest request) {
    Map<String, String> address = new HashMap<>();
    request.getParameterMap().forEach((name, values) -> address.put(name, values[0]));
    return Fields.of(address);
  }

  private static void send(HttpServletResponse response, Object json) throws IOException {
    Bodies.sendJson(response, 200, Json.text(json));
  }

  /**
   * Actions need a reader too, or a token made for A2A could change any task here, whatever the
   * server offers over MCP.
   */
  private static Caller reader(HttpServletRequest request) {
    Caller caller = Caller.of(request);
    READING_TOOLS.forEach(caller::require);
    return caller;
  }

  private static int statusOf(BoardException failure) {
    return switch (failure.code()) {
      case INVALID_INPUT -> 400;
      case FORBIDDEN -> 403;
      case TASK_NOT_FOUND, COMMIT_NOT_FOUND -> 404;
      default -> 503;
    };
  }
}
