package dev.agentlaunchpad.board.mcp.internal.stdio;

import static java.util.Objects.requireNonNull;

import dagger.BindsInstance;
import dagger.Component;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.catalogue.Toolbox;
import dev.agentlaunchpad.board.mcp.internal.protocol.Batches;
import dev.agentlaunchpad.board.mcp.internal.protocol.Methods;
import dev.agentlaunchpad.board.mcp.internal.protocol.ModernRevision;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse.JSONRPCError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.inject.Inject;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one client's messages and puts them in the {@link RequestQueue}. That runs tool calls
 * itself, because the SDK's session can neither batch nor cancel them; other requests go to the
 * {@link SdkSession}, unless they are of the {@link ModernRevision}, which has none.
 */
public final class StdioConnection implements LineReader.Listener, StandbyReader.Input {
  private final LineReader lines;
  private final Methods methods;
  private final RequestQueue queue;
  private final SdkSession session;
  private final MessageWriter writer;

  /** The revision of the last handshake that was read, which may be yet to run. */
  private @Nullable String revision;

  /**
   * The component has no scope, because a scope loads javax.inject.Provider, which a class-data
   * archive cannot hold.
   */
  @Component
  interface Wiring {
    StdioConnection connection();

    @Component.Factory
    interface Factory {
      Wiring create(
          @BindsInstance Toolbox toolbox,
          @BindsInstance InputStream in,
          @BindsInstance MessageWriter writer);
    }
  }

  @Inject
  StdioConnection(
      LineReader lines,
      Methods methods,
      RequestQueue queue,
      SdkSession session,
      MessageWriter writer) {
    this.lines = lines;
    this.methods = methods;
    this.queue = queue;
    this.session = session;
    this.writer = writer;
  }

  public static void serve(Toolbox toolbox, InputStream in, OutputStream out) {
    DaggerStdioConnection_Wiring.factory()
        .create(toolbox, in, new MessageWriter(out))
        .connection()
        .run();
  }

  private void run() {
    StandbyReader reader = new StandbyReader(this);
    try {
      boolean hasMore;
      do {
        hasMore = reader.readSome();
        reader.during(queue::runAll);
      } while (hasMore && !writer.isBroken());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      reader.close();
      queue.finish();
    }
  }

  @Override
  public boolean readSome() throws IOException {
    boolean hasMore = lines.readSome(this);
    if (!hasMore) {
      queue.endWaits();
    }
    return hasMore;
  }

  @Override
  public boolean answerWithoutBoard() {
    return queue.answerWithoutBoard();
  }

  @Override
  public boolean isFull() {
    return queue.fillsAGroup();
  }

  @Override
  public void onLongLine() {
    refuseLine(ErrorCodes.INVALID_REQUEST, "The request is longer than the limit of 16 MiB.");
  }

  @Override
  public void onLine(Buffer line) {
    long bytes = line.size();
    if (writer.isBroken() || isBlank(line)) {
      return;
    }
    Object message;
    try {
      message = JsonTree.parseRequest(line);
    } catch (IOException e) {
      String cause = Wire.clip(String.valueOf(e.getMessage()), 200);
      refuseLine(ErrorCodes.PARSE_ERROR, cause + ". Send one JSON object a line.");
      return;
    }
    if (message instanceof List<?> batch) {
      routeBatch(batch, bytes);
    } else {
      route(message, writer::send, bytes);
    }
  }

  /** Looks at the bytes where they are, as a line may be a good part of the heap. */
  private static boolean isBlank(Buffer line) {
    try (Buffer.UnsafeCursor cursor = line.readUnsafe()) {
      while (cursor.next() != -1) {
        for (int i = cursor.start; i < cursor.end; i++) {
          if (!Character.isWhitespace(requireNonNull(cursor.data)[i])) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void routeBatch(List<?> batch, long bytes) {
    Optional<String> objection = Batches.objection(batch, revision);
    if (objection.isPresent()) {
      refuseLine(ErrorCodes.INVALID_REQUEST, objection.get());
      return;
    }
    Consumer<@Nullable Object> together = writer.batchOf(batch.size());
    for (Object message : batch) {
      route(message, together, bytes / batch.size());
    }
  }

  private void route(@Nullable Object sent, Consumer<@Nullable Object> to, long bytes) {
    if (!(sent instanceof Map<?, ?> message)) {
      refuse(new Responder(null, to), "A message must be a JSON object.", bytes);
      return;
    }
    Object sentId = message.get("id");
    Object id = sentId instanceof String || sentId instanceof Number ? sentId : null;
    Responder responder = new Responder(id, to);
    Map<?, ?> params = message.get("params") instanceof Map<?, ?> given ? given : Map.of();
    if (!(message.get("method") instanceof String method) || method.isBlank()) {
      // This server asks nothing, so a response is stray; answering it could start a loop.
      if (message.containsKey("result") || message.containsKey("error")) {
        responder.nothing();
      } else {
        refuse(responder, "method must be a string that is not empty.", bytes);
      }
    } else if (!"2.0".equals(message.get("jsonrpc"))) {
      refuse(responder, "jsonrpc must be \"2.0\".", bytes);
    } else if (!message.containsKey("id")) {
      onNotification(method, params);
      responder.nothing();
    } else if (id == null) {
      refuse(responder, "id must be a string or a number.", bytes);
    } else {
      onRequest(responder, method, params, bytes);
    }
  }

  private void onNotification(String method, Map<?, ?> params) {
    if (method.equals("notifications/cancelled")) {
      List<PendingCall> calls = queue.unanswered(params.get("requestId"));
      queue.add(() -> calls.forEach(PendingCall::cancel), false, 0);
    } else if (method.equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED)) {
      queue.add(session::initialized, false, 0);
    }
  }

  private void onRequest(Responder responder, String method, Map<?, ?> params, long bytes) {
    boolean isModern = ModernRevision.isUsedBy(params);
    boolean needsBoard = method.equals(McpSchema.METHOD_RESOURCES_READ);
    try {
      if (isModern) {
        ModernRevision.check(params);
      } else if (method.equals(McpSchema.METHOD_INITIALIZE)) {
        revision = params.get("protocolVersion") instanceof String asked ? asked : revision;
      }
      if (method.equals(McpSchema.METHOD_TOOLS_CALL)) {
        queue.addCall(new PendingCall(methods.prepare(params), responder, isModern), bytes);
      } else if (isModern) {
        queue.add(() -> answerModern(responder, method, params), needsBoard, bytes);
      } else {
        queue.add(() -> session.request(responder, method, params), needsBoard, bytes);
      }
    } catch (McpError e) {
      queue.add(() -> responder.error(e.getJsonRpcError()), false, bytes);
    }
  }

  private void answerModern(Responder responder, String method, Map<?, ?> params) {
    try {
      responder.result(methods.answerModern(method, params));
    } catch (McpError e) {
      responder.error(e.getJsonRpcError());
    }
  }

  private void refuse(Responder responder, String message, long bytes) {
    JSONRPCError error = new JSONRPCError(ErrorCodes.INVALID_REQUEST, message, null);
    queue.add(() -> responder.error(error), false, bytes);
  }

  private void refuseLine(int code, String message) {
    Responder responder = new Responder(null, writer::send);
    queue.add(() -> responder.error(new JSONRPCError(code, message, null)), false, 0);
  }
}
