package dev.agentlaunchpad.board.http.internal;

import okio.ByteString;
import static java.util.Objects.requireNonNullElse;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.squareup.moshi.JsonWriter;
import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import okio.Buffer;

/** Whole request and response bodies. */
public final class Bodies {
  /** The longest request body. */
  public static final int LIMIT = 16 << 20;

  private Bodies() {}

  /** The request's body. Past {@link #LIMIT} this throws; let that pass, and the answer is 413. */
  public static Buffer read(HttpServletRequest request) throws IOException {
    return new Buffer().readFrom(request.getInputStream());
  }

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
  public static String envelope(ErrorCode code, String message) throws IOException {
    Buffer json = new Buffer();
    try (JsonWriter writer = JsonWriter.of(json)) {
      writer.beginObject().name("error").beginObject();
      writer.name("code").value(code.name()).name("message").value(message);
      writer.endObject().endObject();
    }
    return json.readUtf8();
  }
}
