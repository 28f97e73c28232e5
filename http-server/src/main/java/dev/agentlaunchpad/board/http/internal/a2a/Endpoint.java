package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.http.internal.DeferredReply;
import dev.agentlaunchpad.board.http.internal.EventStream;
import dev.agentlaunchpad.board.internal.Fields;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries out calls. */
final class Endpoint implements AutoCloseable {
  private final Board board;
  private final PushConfigs push;
  private final MessageHandler messages;
  private final Histories histories;
  private final Subscribers subscribers;

  Endpoint(Board board, PushConfigs push, Consumer<String> warnings) {
    this.board = board;
    this.push = push;
    this.messages = new MessageHandler(board);
    this.histories = new Histories(board, messages);
    this.subscribers = new Subscribers(board, warnings);
  }

  void serve(A2aCall call, A2aExchange exchange) throws IOException {
    switch (call.method()) {
      case SEND, STREAM -> send(call, exchange);
      case SUBSCRIBE -> subscribe(call, exchange);
      case GET -> exchange.answer(get(call));
      case LIST -> exchange.answer(list(call));
      case CANCEL -> exchange.answer(cancel(call));
      case SET_WEBHOOK -> exchange.answer(push.set(call));
      case GET_WEBHOOK -> exchange.answer(push.get(call));
      case LIST_WEBHOOKS -> exchange.answer(push.list(call));
      case DELETE_WEBHOOK -> exchange.answer(push.delete(call));
      case EXTENDED_CARD ->
          throw (call.version() == Version.V1_0
                  ? ErrorKind.UNSUPPORTED_OPERATION
                  : ErrorKind.EXTENDED_AGENT_CARD_NOT_CONFIGURED)
              .because("There is no extended card; the public one says everything.");
    }
  }

  private void send(A2aCall call, A2aExchange exchange) throws IOException {
    Message message = Message.read(call.params());
    Fields configuration = Params.optionalObject(call.params(), "configuration");
    int historyLength = Params.historyLength(configuration, Histories.DEFAULT_LENGTH);
    boolean waits =
        !configuration.flag("returnImmediately")
            && (!configuration.has("blocking") || configuration.flag("blocking"));
    Optional<Webhook> webhook = push.offered(call, configuration, message.taskId());

    Task task = messages.take(call.requester(), message);
    webhook.ifPresent(offered -> push.store(offered, task));

    if (call.method() == A2aMethod.STREAM) {
      stream(call, exchange, subscribers.changesOf(task), historyLength);
    } else if (waits && !TaskState.of(task).isOutcome()) {
      await(exchange, task, latest -> taskEvent(call, latest, historyLength));
    } else {
      exchange.answer(taskEvent(call, task, historyLength));
    }
  }

  private void await(A2aExchange exchange, Task task, Function<Task, Object> shape)
      throws IOException {
    TaskChanges first = subscribers.changesOf(task);
    DeferredReply reply = exchange.hold().orElse(null);
    if (reply == null) {
      return;
    }
    Envelope envelope = exchange.envelope();
    Consumer<Task> answer = latest -> reply.answer(200, envelope.result(shape.apply(latest)));
    // The reply is the unfinished task, so that the caller has an id to ask for it by.
    reply.onShutdown(() -> board.queries().find(task.id()).ifPresent(answer));
    subscribers.add(
        first,
        reply,
        changes -> {
          if (TaskState.of(changes.task()).isOutcome()) {
            answer.accept(changes.task());
          }
        },
        refusal -> reply.answer(envelope.status(refusal), envelope.error(refusal)));
  }

  private void subscribe(A2aCall call, A2aExchange exchange) throws IOException {
    TaskChanges first = subscribers.changesOf(taskOf(call));
    A2aTasks.checkUnfinished(first.task(), ErrorKind.UNSUPPORTED_OPERATION, "get it instead");
    stream(call, exchange, first, Histories.DEFAULT_LENGTH);
  }

  private void stream(A2aCall call, A2aExchange exchange, TaskChanges first, int historyLength)
      throws IOException {
    Task task = first.task();
    Map<String, Object> opening = taskEvent(call, task, historyLength);
    EventStream stream = exchange.stream().orElse(null);
    if (stream == null) {
      return;
    }
    Envelope envelope = exchange.envelope();
    stream.send(envelope.result(opening));
    Updates updates =
        new Updates(task, call.shapes(), messages, event -> stream.send(envelope.result(event)));
    // A subscriber to a task that waits for input stays to see what follows the answer.
    if (call.method() == A2aMethod.STREAM && TaskState.of(task).isOutcome()) {
      updates.showPresent(task);
      stream.end();
      return;
    }
    subscribers.add(
        first,
        stream,
        changes -> {
          if (updates.catchUp(changes)) {
            stream.end();
          }
        },
        refusal -> {
          stream.send("error", envelope.error(refusal));
          stream.end();
        });
  }

  private Object get(A2aCall call) {
    int historyLength = Params.historyLength(call.params(), Histories.DEFAULT_LENGTH);
    return task(call, taskOf(call), historyLength);
  }

  private Object list(A2aCall call) {
    int historyLength = Params.historyLength(call.params(), 0);
    boolean withArtifacts = call.params().flag("includeArtifacts");
    return Listing.read(board.queries(), call.requester().owner(), call.params())
        .toJson(
            task -> {
              Map<String, Object> json = task(call, task, historyLength);
              if (withArtifacts) {
                json.putIfAbsent("artifacts", List.of());
              } else {
                json.remove("artifacts");
              }
              return json;
            });
  }

  private Object cancel(A2aCall call) {
    Task task = taskOf(call);
    call.requester().require("cancel");
    A2aTasks.checkUnfinished(task, ErrorKind.TASK_NOT_CANCELABLE, "there is nothing to cancel");
    try {
      Task cancelled = call.requester().planner().cancel(task.id(), null);
      return task(call, cancelled, Histories.DEFAULT_LENGTH);
    } catch (BoardException e) {
      boolean hasJustEnded =
          e.code() == ErrorCode.ALREADY_SUBMITTED || e.code() == ErrorCode.ILLEGAL_TRANSITION;
      throw hasJustEnded
          ? ErrorKind.TASK_NOT_CANCELABLE.because(String.valueOf(e.getMessage()))
          : e;
    }
  }

  private static Task taskOf(A2aCall call) {
    return call.requester().task(call.params().id("id"));
  }

  private Map<String, Object> task(A2aCall call, Task task, int historyLength) {
    return call.shapes().task(task, histories.of(task, historyLength));
  }

  private Map<String, Object> taskEvent(A2aCall call, Task task, int historyLength) {
    return call.shapes().taskEvent(task, histories.of(task, historyLength));
  }

  @Override
  public void close() {
    subscribers.close();
  }
}
