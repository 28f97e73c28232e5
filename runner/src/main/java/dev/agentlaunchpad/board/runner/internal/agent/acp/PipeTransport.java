package dev.agentlaunchpad.board.runner.internal.agent.acp;

import static com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPC_VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.agentclientprotocol.sdk.json.TypeRef;
import com.agentclientprotocol.sdk.spec.AcpClientTransport;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCError;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCMessage;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCNotification;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCResponse;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.agent.Lines;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Carries messages over the pipes of a program that we start. The SDK's own transport would start
 * it unguarded.
 */
final class PipeTransport implements AcpClientTransport {
  private static final String END = "";

  /** A queue, so that the thread that reads the program's output never waits for it to read. */
  private final BlockingQueue<String> outgoing = new LinkedBlockingQueue<>();

  private final Sinks.Many<JSONRPCMessage> incoming = Sinks.many().unicast().onBackpressureBuffer();

  /** Writes messages until the transport is closed. */
  void writeTo(OutputStream stdin) throws IOException {
    try {
      for (String line = outgoing.take(); !line.equals(END); line = outgoing.take()) {
        stdin.write((line + "\n").getBytes(UTF_8));
        stdin.flush();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** What takes the program's output. */
  OutputStream stdout(Runnable onClose) {
    return new FilterOutputStream(Lines.ofJson(line -> incoming.tryEmitNext(decode(line)))) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
      }

      @Override
      public void close() {
        onClose.run();
      }
    };
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    return incoming.asFlux().concatMap(message -> handler.apply(Mono.just(message))).then();
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    return Mono.fromRunnable(() -> outgoing.add(Json.compact(encode(message))));
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.fromRunnable(() -> outgoing.add(END));
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    @SuppressWarnings("unchecked") // Turn asks only for Fields, which is what decode gives.
    T fields = (T) data;
    return fields;
  }

  private static JSONRPCMessage decode(Fields line) {
    Object id = line.optional("id");
    if (line.has("method")) {
      Fields params = line.at("params");
      return id == null
          ? new JSONRPCNotification(line.string("method"), params)
          : new JSONRPCRequest(line.string("method"), id, params);
    }
    if (!line.has("error")) {
      return new JSONRPCResponse(JSONRPC_VERSION, id, line.at("result"), null);
    }
    Fields error = line.at("error");
    int code = error.optional("code") instanceof Number number ? number.intValue() : 0;
    String message = requireNonNullElse(error.optionalString("message"), "Error " + code);
    return new JSONRPCResponse(
        JSONRPC_VERSION, id, null, new JSONRPCError(code, message, error.optional("data")));
  }

  private static Map<String, Object> encode(JSONRPCMessage message) {
    Map<String, Object> json = Json.object("jsonrpc", JSONRPC_VERSION);
    if (message instanceof JSONRPCRequest request) {
      return Json.with(
          json, "id", request.id(), "method", request.method(), "params", request.params());
    }
    // We send no notifications.
    JSONRPCResponse response = (JSONRPCResponse) message;
    JSONRPCError error = response.error();
    return error == null
        ? Json.with(json, "id", response.id(), "result", response.result())
        : Json.with(
            json,
            "id",
            response.id(),
            "error",
            Json.object("code", error.code(), "message", error.message()));
  }
}
