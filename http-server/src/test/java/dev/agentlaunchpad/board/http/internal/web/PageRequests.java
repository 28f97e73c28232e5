package dev.agentlaunchpad.board.http.internal.web;

import static java.net.http.HttpRequest.BodyPublishers.ofString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.internal.JsonTree;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Makes the requests that the page makes. */
abstract class PageRequests extends ServedBoard {
  static final HttpClient CLIENT = HttpClient.newHttpClient();

  String token;

  HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.uri().resolve(path)).timeout(Duration.ofSeconds(60));
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }

  HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  HttpResponse<String> act(String tool, String json) throws Exception {
    return send(request("/ui/actions/" + tool).header("Taskboard-Page", "1").POST(ofString(json)));
  }

  Object state(String query) throws Exception {
    HttpResponse<String> response = send(request("/ui/state?" + query));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonTree.parseRequest(response.body());
  }

  /** The value at a path such as {@code lanes.0.total}. */
  static Object at(Object json, String path) {
    Object value = json;
    for (String step : path.split("\\.", -1)) {
      value =
          value instanceof List<?> list
              ? list.get(Integer.parseInt(step))
              : ((Map<?, ?>) value).get(step);
    }
    return value;
  }

  /** One member of each object in the list at this path. */
  static List<Object> each(Object json, String path, String key) {
    return ((List<?>) at(json, path)).stream().map(entry -> at(entry, key)).toList();
  }
}
