package dev.agentlaunchpad.board.http.internal.a2a;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends push notifications. Each try is first reserved in the store, so of several servers on one
 * board only one makes it, and the others take over if that one dies.
 */
final class PushSender implements TaskMonitor.Watchlist, AutoCloseable {
  private static final int MOST_AT_ONCE = 64;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  private final Board board;
  private final Deliveries deliveries;
  private final WebhookHosts hosts;
  private final Consumer<String> warnings;
  private final TaskMonitor monitor;
  private final Semaphore slots = new Semaphore(MOST_AT_ONCE);
  private volatile boolean closing;
  private @Nullable HttpClient client;

  PushSender(Board board, Deliveries deliveries, WebhookHosts hosts, Consumer<String> warnings) {
    this.board = board;
    this.deliveries = deliveries;
    this.hosts = hosts;
    this.warnings = warnings;
    this.monitor =
        new TaskMonitor(
            "taskboard-a2a-push", board.queries(), this, Duration.ofMinutes(1), warnings);
  }

  void start() {
    monitor.start();
  }

  void lookSoon(String taskId) {
    monitor.lookSoon(taskId);
  }

  @Override
  public Collection<String> taskIds() {
    return deliveries.taskIds();
  }

  @Override
  public Optional<Instant> look(String taskId) {
    // Deliveries are read first, so the task is never older than what another server has sent.
    List<Delivery> stored = deliveries.of(taskId);
    if (stored.isEmpty()) {
      return Optional.empty();
    }
    Task task = board.queries().find(taskId).orElse(null);
    Instant now = board.queries().now();
    List<Instant> appointments = new ArrayList<>();
    for (Delivery delivery : stored) {
      if (task == null || isSpent(delivery, task)) {
        deliveries.edit(taskId, all -> all.remove(delivery));
      } else if (hosts.allow(delivery.webhook().url())) {
        if (delivery.isDue(task, now)) {
          tryToSend(delivery, task, now);
          // The next look is soon, because another server may have won the try, or no slot was
          // free.
          appointments.add(now.plusSeconds(1));
        }
        Optional.ofNullable(delivery.dueAt()).ifPresent(appointments::add);
        Optional.ofNullable(task.lease()).map(Lease::expiresAt).ifPresent(appointments::add);
      }
    }
    return appointments.stream().min(Comparator.naturalOrder());
  }

  private boolean isSpent(Delivery delivery, Task task) {
    String owner = delivery.webhook().owner();
    return !delivery.isFor(task)
        || (task.status().isFinal() && delivery.isUpToDate(task))
        || (owner != null
            && board.tokens().list().stream().noneMatch(grant -> grant.agentId().equals(owner)));
  }

  private void tryToSend(Delivery delivery, Task task, Instant now) {
    if (closing || !slots.tryAcquire()) {
      return;
    }
    boolean sent = false;
    try {
      Delivery reserved = delivery.reserved(task, now);
      if (deliveries.replace(task.id(), delivery, reserved)) {
        send(reserved, task);
        sent = true;
      }
    } finally {
      if (!sent) {
        slots.release();
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Its last stage takes every result.
  private void send(Delivery reserved, Task task) {
    client()
        .sendAsync(request(reserved.webhook(), task), BodyHandlers.ofInputStream())
        .handle((response, failure) -> response == null ? "no answer" : troubleOf(response))
        .thenAccept(
            trouble -> {
              monitor.execute(() -> record(task.id(), reserved, trouble));
              slots.release();
            });
  }

  private HttpClient client() {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NEVER)
              .connectTimeout(TIME_LIMIT)
              .build();
    }
    return client;
  }

  private static HttpRequest request(Webhook webhook, Task task) {
    String body = Json.text(new A2aShapes(webhook.version()).taskEvent(task, List.of()));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(webhook.url())
            .timeout(TIME_LIMIT)
            .header("Content-Type", webhook.version().mediaType())
            .POST(BodyPublishers.ofString(body));
    if (webhook.token() != null) {
      request.header("X-A2A-Notification-Token", webhook.token());
    }
    if (webhook.credentials() != null) {
      request.header("Authorization", webhook.scheme() + " " + webhook.credentials());
    }
    return request.build();
  }

  /** Empty for a success. The body is closed unread, because it could be endless. */
  private static String troubleOf(HttpResponse<InputStream> response) {
    try {
      response.body().close();
    } catch (IOException e) {
      return "a broken answer";
    }
    return response.statusCode() / 100 == 2 ? "" : "the status " + response.statusCode();
  }

  private void record(String taskId, Delivery tried, String trouble) {
    boolean again = !trouble.isEmpty() && tried.hasTriesLeft();
    if (!trouble.isEmpty() && !again) {
      warnings.accept(
          "Gave up telling the %s of the task \"%s\": the last of %d tries got %s."
              .formatted(tried.webhook(), taskId, tried.tries(), trouble));
    }
    deliveries.replace(
        taskId, tried, again ? tried.postponed(board.queries().now()) : tried.settled());
    monitor.lookSoon(taskId);
  }

  /** Gives the tries under way a moment to end, so that the next server need not repeat them. */
  @Override
  public void close() {
    closing = true;
    try {
      boolean unused = slots.tryAcquire(MOST_AT_ONCE, 2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    monitor.close();
  }
}
