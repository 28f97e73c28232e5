package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Payloads;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import okio.ByteString;

/** Whole response bodies. */
public final class Bodies {
  private Bodies() {}

  /** Answers with this JSON text. */
  public static void sendJson(HttpServletResponse response, int status, String json)
      throws IOException {
    byte[] bytes = json.getBytes(UTF_8);
    response.setStatus(status);
    response.setContentType("application/json");
    response.setContentLength(bytes.length);
    response.getOutputStream().write(bytes);
  }

  /** Answers with content that a client may keep, or with 304 if it has it already. */
  public static void sendTagged(
      HttpServletRequest request, HttpServletResponse response, String type, ByteString content)
      throws IOException {
    String tag = '"' + content.sha256().base64Url() + '"';
    response.setHeader("ETag", tag);
    // The header may list several tags, and a proxy that compresses marks them as weak.
    String known = requireNonNullElse(request.getHeader("If-None-Match"), "");
    response.setContentLength(content.size());
    if (known.contains(tag) || known.equals("*")) {
      response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
    } else {
      response.setContentType(type);
      content.write(response.getOutputStream());
    }
  }

  /** Answers with the tools' error envelope. */
  public static void sendError(
      HttpServletResponse response, int status, ErrorCode code, String message) throws IOException {
    sendJson(response, status, envelope(code, message));
  }

  /** The tools' error envelope. */
  public static String envelope(ErrorCode code, String message) {
    return Json.text(Payloads.error(new BoardException(code, message)));
  }
}
