package dev.agentlaunchpad.board.runner.internal.agent.acp;

import static dev.agentlaunchpad.board.runner.internal.agent.Lines.count;

import com.agentclientprotocol.sdk.json.TypeRef;
import com.agentclientprotocol.sdk.spec.AcpClientSession;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.runner.internal.agent.Transcript;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/** A new session and its one prompt, from the handshake to the reason for which the agent stops. */
final class Turn {
  private static final TypeRef<Fields> FIELDS = new TypeRef<>() {};

  /** The run's time limit ends a request, by ending the program. */
  private static final Duration NO_LIMIT = Duration.ofDays(3650);

  /** A program that lacks its flag for the protocol would wait for the end of its input. */
  private static final Duration HANDSHAKE = Duration.ofMinutes(2);

  /** The protocol's code. The SDK's constant of that meaning has another value. */
  private static final int NOT_LOGGED_IN = -32000;

  private final PipeTransport pipes;
  private final ToolCalls calls;
  private final Transcript said;
  private final AcpClientSession session;
  private final Disposable.Swap requests = Disposables.swap();
  private BigDecimal costSoFar = BigDecimal.ZERO;
  private volatile boolean isPrompted;
  private volatile boolean isOver;

  Turn(PipeTransport pipes, ToolCalls calls, Transcript said) {
    this.pipes = pipes;
    this.calls = calls;
    this.said = said;
    AcpClientSession.RequestHandler<Object> permission =
        params -> Mono.fromCallable(() -> calls.answer((Fields) params));
    this.session =
        new AcpClientSession(
            NO_LIMIT,
            pipes,
            Map.of(AcpSchema.METHOD_SESSION_REQUEST_PERMISSION, permission),
            Map.of(
                AcpSchema.METHOD_SESSION_UPDATE,
                params -> Mono.fromRunnable(() -> update(((Fields) params).at("update")))),
            connection -> connection);
  }

  /** We offer no files and no terminal, so the agent uses its own, inside its guarded process. */
  void start(Path folder, @Nullable String model, String prompt) {
    said.awaitsTask(true);
    requests.update(
        request(
                AcpSchema.METHOD_INITIALIZE,
                "protocolVersion",
                AcpSchema.LATEST_PROTOCOL_VERSION,
                "clientCapabilities",
                Map.of())
            .timeout(HANDSHAKE)
            .then(
                request(
                    AcpSchema.METHOD_SESSION_NEW,
                    "cwd",
                    folder.toString(),
                    "mcpServers",
                    List.of()))
            .flatMap(opened -> choose(model, opened).then(Mono.defer(() -> prompt(opened, prompt))))
            .doFinally(signal -> end())
            .subscribe(this::stopped, this::failed));
  }

  void programEnded() {
    // Before the prompt, its exit status and its stderr say more than we could.
    if (isPrompted && !isOver) {
      said.error("It ended in the middle of its turn.", 0);
    }
    requests.dispose();
  }

  private Mono<Fields> choose(@Nullable String model, Fields opened) {
    if (model == null) {
      return Mono.empty();
    }
    String id = opened.string("sessionId");
    for (Fields option : opened.objects("configOptions", Fields::of)) {
      if ("model".equals(option.optional("category"))) {
        return request(
            AcpSchema.METHOD_SESSION_SET_CONFIG_OPTION,
            "sessionId",
            id,
            "configId",
            option.string("id"),
            "value",
            model);
      }
    }
    return request("session/set_model", "sessionId", id, "modelId", model);
  }

  private Mono<Fields> prompt(Fields opened, String prompt) {
    said.name(opened, "sessionId");
    isPrompted = true;
    said.awaitsTask(false);
    // The protocol does not tell of an agent's retries, so only a time limit spent in silence shows
    // an outage.
    said.unanswered("Its model has not answered.", 0);
    return request(
        AcpSchema.METHOD_SESSION_PROMPT,
        "sessionId",
        opened.string("sessionId"),
        "prompt",
        List.of(Json.object("type", "text", "text", prompt)));
  }

  private Mono<Fields> request(String method, Object... params) {
    return session.sendRequest(method, Json.object(params), FIELDS);
  }

  private void update(Fields update) {
    switch (update.string("sessionUpdate")) {
      case "agent_message_chunk" -> {
        said.progressed();
        if (update.at("content").optional("text") instanceof String text) {
          said.continues(text);
        }
      }
      case "tool_call" -> {
        said.progressed();
        said.words("");
        calls.note(update);
      }
      case "tool_call_update" -> calls.note(update);
      case "usage_update" -> {
        Fields cost = update.at("cost");
        if ("USD".equals(cost.optional("currency"))
            && cost.optional("amount") instanceof Number amount) {
          BigDecimal total = new BigDecimal(amount.toString());
          said.cost(total.subtract(costSoFar));
          costSoFar = total;
        }
      }
      default -> {}
    }
  }

  private void stopped(Fields reply) {
    String reason = reply.string("stopReason");
    if (!reason.equals("end_turn")) {
      said.error("It stopped before the end of its turn: " + reason + ".", 0);
    }
    if (reply.has("usage")) {
      Fields usage = reply.at("usage");
      long input = count(usage, "inputTokens");
      long cached = count(usage, "cachedReadTokens");
      long output = count(usage, "outputTokens");
      // Some agents count cached tokens as input too, which shows in their total.
      boolean hasCached = count(usage, "totalTokens") == input + output;
      said.tokens(
          Math.max(0, hasCached ? input - cached : input + count(usage, "cachedWriteTokens")),
          cached,
          output + count(usage, "thoughtTokens"));
    }
  }

  private void failed(Throwable failure) {
    if (failure instanceof AcpClientSession.AcpError error) {
      // Agents pass on a provider's HTTP status as the code.
      int status = error.getCode() == NOT_LOGGED_IN ? 401 : Math.max(0, error.getCode());
      Object data = error.getData();
      said.error(error.getError().message() + (data == null ? "" : " " + Json.text(data)), status);
    } else if (failure instanceof TimeoutException) {
      said.error("It does not answer in the Agent Client Protocol.", 0);
    } else {
      said.error("Its reply does not follow the Agent Client Protocol: " + failure.getMessage(), 0);
    }
  }

  private void end() {
    isOver = true;
    said.finished(!requests.isDisposed());
    session.close();
    pipes.close();
  }
}
