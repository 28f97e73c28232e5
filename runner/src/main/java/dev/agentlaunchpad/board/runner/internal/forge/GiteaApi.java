package dev.agentlaunchpad.board.runner.internal.forge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.internal.Fields;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.JsonTree;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import java.io.IOException;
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
import org.jspecify.annotations.Nullable;

/** The REST calls on one repository of a Gitea or Forgejo. */
final class GiteaApi {
  /** The key that is given to an answer which is a list. */
  static final String ITEMS = "items";

  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final int MOST_PAGES = 200;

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

  Fields get(String path) throws IOException, InterruptedException {
    return call("GET", path, null);
  }

  /** Null if the answer has one of these statuses. */
  @Nullable Fields find(String path, Integer... absent) throws IOException, InterruptedException {
    HttpResponse<String> response = send("GET", path, null);
    return List.of(absent).contains(response.statusCode()) ? null : read(response);
  }

  Fields call(String method, String path, @Nullable Map<String, ?> body)
      throws IOException, InterruptedException {
    return read(send(method, path, body));
  }

  /** The items of a paged list, up to the page that has one that is enough. */
  List<Fields> list(String path, String key, Predicate<Fields> isEnough)
      throws IOException, InterruptedException {
    List<Fields> all = new ArrayList<>();
    for (int page = 1; page <= MOST_PAGES; page++) {
      HttpResponse<String> response =
          send("GET", path + (path.contains("?") ? "&" : "?") + "limit=50&page=" + page, null);
      List<Fields> items = read(response).objects(key, Fields::of);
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
      throws IOException, InterruptedException {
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
      throw new IOException(
          address.site() + " does not answer: " + requireNonNullElse(e.getCause(), e), e);
    } finally {
      answer.cancel(true);
    }
  }

  private Fields read(HttpResponse<String> response) throws ForgeException {
    int status = response.statusCode();
    boolean isRefused = status >= 300 && status < 500 && status != 408 && status != 429;
    String words;
    try {
      Object json = response.body().isBlank() ? null : JsonTree.parse(response.body());
      Fields answer =
          Fields.of(json instanceof Map ? Loose.object("it", json) : Json.object(ITEMS, json));
      if (status < 300) {
        return answer;
      }
      words = answer.stringOrEmpty("message").replace(token, "***") + " (" + status + ")";
    } catch (BoardException e) {
      words = address.site() + " answers " + status + ", and not as Gitea does.";
    }
    String reason = Wire.clip(Names.oneLine(words), 300);
    throw isRefused
        ? ForgeException.refusal(reason)
        : ForgeException.unavailable(
            reason, Duration.ofSeconds(number(response, "Retry-After", 0)));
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
