package dev.agentlaunchpad.board.http.internal.mcp;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.io.InputStream;
import okio.Buffer;

/** A request whose body is one message, for a servlet of the SDK to read. */
final class MessageRequest extends HttpServletRequestWrapper {
  private final Buffer unread;

  MessageRequest(HttpServletRequest request, Buffer message) {
    super(request);
    this.unread = message;
  }

  @Override
  public String getCharacterEncoding() {
    return "UTF-8";
  }

  @Override
  public ServletInputStream getInputStream() {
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
