package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations on push notification configurations. A caller has only its own. */
final class PushConfigs implements AutoCloseable {
  private static final int MOST_FOR_A_TASK = 8;

  private final WebhookHosts hosts;
  private final boolean isOn;
  private final Deliveries deliveries;
  private final PushSender sender;

  PushConfigs(Board board, WebhookHosts hosts, Consumer<String> warnings) {
    this.hosts = hosts;
    this.isOn = !hosts.isEmpty() && !board.isReadOnly();
    this.deliveries = new Deliveries(board);
    this.sender = new PushSender(board, deliveries, hosts, warnings);
  }

  boolean isOn() {
    return isOn;
  }

  void start() {
    if (isOn) {
      sender.start();
    }
  }

  /** The webhook that comes with a message, checked so that storing it will not be refused. */
  Optional<Webhook> offered(A2aCall call, Fields configuration, @Nullable String taskId) {
    for (String key : List.of("taskPushNotificationConfig", "pushNotificationConfig")) {
      if (configuration.has(key)) {
        checkOn();
        Webhook webhook = read(call, Params.object(configuration, key));
        if (taskId != null) {
          put(new ArrayList<>(deliveries.of(taskId)), webhook, call.requester().task(taskId));
        }
        return Optional.of(webhook);
      }
    }
    return Optional.empty();
  }

  void store(Webhook webhook, Task task) {
    deliveries.edit(task.id(), all -> put(all, webhook, task));
    sender.lookSoon(task.id());
  }

  Object set(A2aCall call) {
    checkOn();
    Fields params = call.params();
    Task task = call.requester().task(params.id("taskId"));
    boolean nested = call.version() == Version.V0_3;
    Webhook webhook = read(call, nested ? Params.object(params, "pushNotificationConfig") : params);
    store(webhook, task);
    return webhook.toJson(task.id(), call.version());
  }

  Object get(A2aCall call) {
    Task task = taskOf(call);
    // In 0.3 the id may be left out.
    String id = call.version() == Version.V1_0 ? idOf(call) : call.params().optionalId(idKey(call));
    return own(call, task)
        .filter(webhook -> id == null || id.equals(webhook.id()))
        .findFirst()
        .orElseThrow(
            () ->
                ErrorKind.TASK_NOT_FOUND.because(
                    "The task \"" + task.id() + "\" has no such push notification configuration."))
        .toJson(task.id(), call.version());
  }

  Object list(A2aCall call) {
    Task task = taskOf(call);
    List<Map<String, Object>> configs =
        own(call, task).map(webhook -> webhook.toJson(task.id(), call.version())).toList();
    return call.version() == Version.V1_0
        ? Json.object("configs", configs, "nextPageToken", "")
        : configs;
  }

  @Nullable Object delete(A2aCall call) {
    Task task = taskOf(call);
    String id = idOf(call);
    String owner = call.requester().owner();
    deliveries.edit(task.id(), all -> all.removeIf(each -> each.webhook().hasKey(owner, id)));
    return call.version() == Version.V1_0 ? Map.of() : null;
  }

  private void checkOn() {
    if (!isOn) {
      throw ErrorKind.PUSH_NOTIFICATION_NOT_SUPPORTED.because(
          "Push notifications are off on this server; subscribe to the task, or poll it.");
    }
  }

  private Task taskOf(A2aCall call) {
    checkOn();
    String key = call.version() == Version.V1_0 ? "taskId" : "id";
    return call.requester().task(call.params().id(key));
  }

  private static String idOf(A2aCall call) {
    return call.params().id(idKey(call));
  }

  private static String idKey(A2aCall call) {
    return call.version() == Version.V1_0 ? "id" : "pushNotificationConfigId";
  }

  private Stream<Webhook> own(A2aCall call, Task task) {
    return deliveries.of(task.id()).stream()
        .filter(delivery -> delivery.isFor(task))
        .map(Delivery::webhook)
        .filter(webhook -> Objects.equals(webhook.owner(), call.requester().owner()));
  }

  private Webhook read(A2aCall call, Fields config) {
    Webhook webhook = Webhook.read(config, call.requester().owner(), call.version());
    if (!hosts.allow(webhook.url())) {
      throw Checks.invalid(
          "url leads to "
              + webhook.url().getRawAuthority()
              + ", which is not among this server's webhook hosts; ask its operator to list it.");
    }
    return webhook;
  }

  /** Setting a webhook again as it is leaves its progress alone. */
  private static void put(List<Delivery> all, Webhook webhook, Task task) {
    all.removeIf(each -> !each.isFor(task));
    if (all.stream().anyMatch(each -> each.webhook().equals(webhook))) {
      return;
    }
    all.removeIf(each -> each.webhook().hasKey(webhook.owner(), webhook.id()));
    if (all.size() >= MOST_FOR_A_TASK) {
      throw Checks.invalid(
          "The task has the limit of " + MOST_FOR_A_TASK + " webhooks; delete one first.");
    }
    all.add(Delivery.of(webhook, task));
  }

  @Override
  public void close() {
    sender.close();
  }
}
