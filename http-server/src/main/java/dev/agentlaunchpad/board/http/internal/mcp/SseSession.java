package dev.agentlaunchpad.board.http.internal.mcp;

import dev.agentlaunchpad.board.http.internal.Caller;
import dev.agentlaunchpad.board.http.internal.EventStream;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import reactor.core.publisher.Mono;

/** Takes the messages of one SSE client, and answers on its stream. */
final class SseSession extends McpServerSession {
  private final EventStream stream;
  private final McpServerTransport transport;
  private final ServerSettings settings;
  private final Caller caller;
  private final Waits waits;

  /** Calls hold this lock shared, so that at shutdown the stream stays open for their replies. */
  private final ReadWriteLock calls = new ReentrantReadWriteLock();

  SseSession(
      EventStream stream,
      McpServerTransport transport,
      String id,
      ServerSettings settings,
      Caller caller,
      Waits waits) {
    super(id, Duration.ZERO, transport, request -> Mono.empty(), Map.of(), Map.of());
    this.stream = stream;
    this.transport = transport;
    this.settings = settings;
    this.caller = caller;
    this.waits = waits;
    stream.onShutdown(this::finish);
    stream.onClose(this::withdrawWaits);
  }

  @Override
  public Mono<Void> handle(JSONRPCMessage message) {
    return Mono.deferContextual(
        context -> take(message, SdkExchange.in(context.get(McpTransportContext.KEY))));
  }

  private Mono<Void> take(JSONRPCMessage message, SdkExchange exchange) {
    if (message instanceof JSONRPCNotification notification) {
      waits.onNotification(getId(), notification);
    } else if (message instanceof JSONRPCRequest request) {
      calls.readLock().lock();
      try {
        if (!stream.isOpen()) {
          return Mono.error(new IllegalStateException("The stream has ended; nothing was done"));
        }
        answer(request, exchange);
      } finally {
        calls.readLock().unlock();
      }
    }
    return Mono.empty();
  }

  private void answer(JSONRPCRequest request, SdkExchange exchange) {
    Answer answer = Answer.to(settings, caller, request.id(), request.method(), exchange.params());
    if (!answer.isWaiting()) {
      send(answer.response());
      return;
    }
    waits.add(getId(), answer, this::send, () -> {});
    if (!stream.isOpen()) {
      answer.withdraw();
    }
  }

  private void send(JSONRPCResponse response) {
    transport.sendMessage(response).subscribe();
  }

  private void withdrawWaits() {
    waits.of(getId()).forEach(Answer::withdraw);
  }

  private void finish() {
    calls.writeLock().lock();
    try {
      waits.of(getId()).forEach(wait -> wait.interrupt(Waits.STOPPING));
      stream.end();
    } finally {
      calls.writeLock().unlock();
    }
  }
}
