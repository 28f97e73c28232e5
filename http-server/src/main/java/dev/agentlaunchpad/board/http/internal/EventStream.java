package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.StringWriter;
import java.io.Writer;

/** Server-sent events, with a heartbeat. {@link Streams#open} starts one. */
public final class EventStream extends OpenResponse {
  private static final int HEARTBEAT_TICKS = 15;

  private final HttpServletResponse response;
  private int ticks;

  EventStream(HttpServletRequest request, HttpServletResponse response) {
    super(request);
    this.response = response;
  }

  /** Sends an event without a name, and tells whether the stream took it. */
  public boolean send(String data) {
    return write(dataLines(data), false);
  }

  /** Sends a named event, and tells whether the stream took it. */
  public boolean send(String event, String data) {
    return write("event: " + event + "\n" + dataLines(data), false);
  }

  /**
   * A writer for a library that formats events itself: each flush sends what was written before it.
   */
  public Writer asWriter() {
    return new StringWriter() {
      @Override
      public void flush() {
        String events = toString();
        getBuffer().setLength(0);
        if (!events.isEmpty()) {
          EventStream.this.write(events, false);
        }
      }
    };
  }

  /** Ends the stream after what has been sent. */
  public void end() {
    write("", true);
  }

  void begin() {
    write("", false);
  }

  @Override
  void tick() {
    super.tick();
    if (++ticks % HEARTBEAT_TICKS == 0) {
      write(":\n\n", false);
    }
  }

  @Override
  void dismiss(int status) {
    end();
  }

  private static String dataLines(String data) {
    return "data: " + String.join("\ndata: ", data.lines().toList()) + "\n\n";
  }

  private boolean write(String text, boolean last) {
    return write(this::head, text.getBytes(UTF_8), last);
  }

  private void head() {
    response.setContentType("text/event-stream");
    response.setHeader("Cache-Control", "no-store");
    // Without this header, nginx would buffer the events.
    response.setHeader("X-Accel-Buffering", "no");
  }
}
