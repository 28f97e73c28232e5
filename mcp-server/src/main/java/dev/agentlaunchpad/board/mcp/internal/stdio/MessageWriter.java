package dev.agentlaunchpad.board.mcp.internal.stdio;

import dev.agentlaunchpad.board.internal.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** The one writer to the client. Messages gather until {@link #flush}; any thread may send. */
final class MessageWriter {
  private static final int MOST_HELD = 64 * 1024;

  private final OutputStream out;
  private final Buffer held = new Buffer();
  private boolean isBroken;

  MessageWriter(OutputStream out) {
    this.out = out;
  }

  /** Sends a message, unless it is null. */
  synchronized void send(@Nullable Object message) {
    if (message == null) {
      return;
    }
    Buffer line = Json.bytes(message).writeByte('\n');
    held.write(line, line.size());
    if (held.size() > MOST_HELD) {
      flush();
    }
  }

  /** Takes this many responses or nulls, and after the last sends the responses as one batch. */
  Consumer<@Nullable Object> batchOf(int size) {
    List<@Nullable Object> responses = new ArrayList<>();
    return response -> {
      synchronized (responses) {
        responses.add(response);
        if (responses.size() == size) {
          responses.removeIf(Objects::isNull);
          send(responses.isEmpty() ? null : responses);
        }
      }
    };
  }

  /** Writes what has gathered. Once that fails, the client is gone and messages are dropped. */
  synchronized void flush() {
    try {
      if (!isBroken && held.size() > 0) {
        held.writeTo(out);
        out.flush();
      }
    } catch (IOException e) {
      isBroken = true;
    } finally {
      held.clear();
    }
  }

  synchronized boolean isBroken() {
    return isBroken;
  }
}
