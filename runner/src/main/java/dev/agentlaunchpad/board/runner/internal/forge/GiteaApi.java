package dev.agentlaunchpad.board.runner.internal.forge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The REST calls on one repository of a Gitea or Forgejo. */
final class GiteaApi {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final int MOST_PAGES = 200;

  /** A call that did not succeed. Its status is 0 if there was no answer to read. */
  static final class Failed extends Exception {
    private static final long serialVersionUID = 1;

    final int status;
    private final Duration retryAfter;

    Failed(int status, String reason, Duration retryAfter) {
      super(Wire.clip(Names.oneLine(reason), 300));
      this.status = status;
      this.retryAfter = retryAfter;
    }

    <T> Reply<T> reply() {
      String reason = requireNonNull(getMessage());
      return status == 0 || status == 408 || status == 429 || status >= 500
          ? new Reply.Unavailable<>(reason, retryAfter)
          : new Reply.Refused<>(reason);
    }
  }

  /** A part of an answer. Versions differ in their keys, so what is absent reads as empty. */
  record Node(@Nullable Object value) {
    Node get(String key) {
      return new Node(value instanceof Map<?, ?> fields ? fields.get(key) : null);
    }

    String text(String key) {
      return get(key).text();
    }

    String text() {
      return value instanceof String text ? text : "";
    }

    long number(String key) {
      return get(key).value() instanceof Number number ? number.longValue() : 0;
    }

    boolean is(String key) {
      return Boolean.TRUE.equals(get(key).value());
    }

    List<Node> items() {
      return value instanceof List<?> items ? items.stream().map(Node::new).toList() : List.of();
    }
  }

  /** It follows no redirect, so the token goes to no other host. */
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ForgeAddress address;
  private final String token;

  GiteaApi(ForgeAddress address, String token) {
    this.address = address;
    this.token = token.replaceAll("[^!-~]", "");
  }

  static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  Node get(String path) throws Failed, InterruptedException {
    return call("GET", path, null);
  }

  /** Null if there is no such thing. */
  @Nullable Node find(String path) throws Failed, InterruptedException {
    try {
      return get(path);
    } catch (Failed e) {
      if (e.status != 404) {
        throw e;
      }
      return null;
    }
  }

  Node call(String method, String path, @Nullable Map<String, ?> body)
      throws Failed, InterruptedException {
    return read(send(method, path, body));
  }

  /** The items of a paged list, up to the page that has one that is enough. */
  List<Node> list(String path, UnaryOperator<Node> part, Predicate<Node> isEnough)
      throws Failed, InterruptedException {
    List<Node> all = new ArrayList<>();
    for (int page = 1; page <= MOST_PAGES; page++) {
      HttpResponse<String> response =
          send("GET", path + (path.contains("?") ? "&" : "?") + "limit=50&page=" + page, null);
      List<Node> items = part.apply(read(response)).items();
      all.addAll(items);
      // A server may have shorter pages than were asked for.
      if (items.isEmpty()
          || all.size() >= number(response, "X-Total-Count", Long.MAX_VALUE)
          || items.stream().anyMatch(isEnough)) {
        break;
      }
    }
    return all;
  }

  private HttpResponse<String> send(String method, String path, @Nullable Map<String, ?> body)
      throws Failed, InterruptedException {
    String url =
        "%s/api/v1/repos/%s/%s%s".formatted(address.site(), address.owner(), address.name(), path);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Authorization", "token " + token)
            .header("Content-Type", "application/json")
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(Json.text(body)))
            .build();
    // A request's own time limit does not cover the body of its answer.
    Future<HttpResponse<String>> answer =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    try {
      return answer.get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new Failed(
          0,
          address.site() + " does not answer: " + requireNonNullElse(e.getCause(), e),
          Duration.ZERO);
    } finally {
      answer.cancel(true);
    }
  }

  private Node read(HttpResponse<String> response) throws Failed {
    int status = response.statusCode();
    Duration retryAfter = Duration.ofSeconds(number(response, "Retry-After", 0));
    Node answer;
    try {
      answer = new Node(response.body().isBlank() ? null : JsonTree.parse(response.body()));
    } catch (BoardException e) {
      throw new Failed(
          status < 300 ? 0 : status,
          address.site() + " answers " + status + ", and not as Gitea does.",
          retryAfter);
    }
    if (status >= 300) {
      throw new Failed(
          status, answer.text("message").replace(token, "***") + " (" + status + ")", retryAfter);
    }
    return answer;
  }

  private static long number(HttpResponse<?> response, String header, long absent) {
    return response
        .headers()
        .firstValue(header)
        .filter(value -> value.matches("\\d{1,9}"))
        .map(Long::parseLong)
        .orElse(absent);
  }
}
