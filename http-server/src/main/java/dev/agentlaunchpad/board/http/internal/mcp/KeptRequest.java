package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.http.internal.Bodies;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import okio.Buffer;

/** A request whose body is kept, since the SDK does not say why it could not read one. */
final class KeptRequest extends HttpServletRequestWrapper {
  private final Buffer body;

  KeptRequest(HttpServletRequest request) throws IOException {
    super(request);
    this.body = Bodies.read(request);
  }

  /** Why the body is not JSON, if it is not. */
  Optional<String> syntaxError() {
    try {
      Payloads.parse(body.copy().readUtf8());
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(Wire.clip(String.valueOf(e.getMessage()), 200));
    }
  }

  @Override
  public ServletInputStream getInputStream() {
    Buffer unread = body.copy();
    InputStream bytes = unread.inputStream();
    return new ServletInputStream() {
      @Override
      public int read() throws IOException {
        return bytes.read();
      }

      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        return bytes.read(target, offset, length);
      }

      @Override
      public boolean isFinished() {
        return unread.exhausted();
      }

      @Override
      public boolean isReady() {
        return true;
      }

      @Override
      public void setReadListener(ReadListener listener) {
        throw new IllegalStateException("The body has been read");
      }
    };
  }
}
