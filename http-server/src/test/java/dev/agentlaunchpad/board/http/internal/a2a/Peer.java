package dev.agentlaunchpad.board.http.internal.a2a;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A remote agent. In the JSON that it is given, single quotes stand for double ones. */
record Peer(URI server, List<String> headers) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  Peer with(String header, String value) {
    return new Peer(server, Stream.concat(headers.stream(), Stream.of(header, value)).toList());
  }

  Peer withToken(String token) {
    return with("Authorization", "Bearer " + token);
  }

  Reply rpc(String method, String params) {
    return rpcLater(method, params).join();
  }

  CompletableFuture<Reply> rpcLater(String method, String params) {
    return later("POST", "/a2a", envelope(method, params));
  }

  Events rpcStream(String method, String params) {
    return stream("POST", "/a2a", envelope(method, params));
  }

  /** Sends a message with these further keys, without waiting. */
  Reply send(String messageId, String keys) {
    return rpc(
        "SendMessage",
        "{" + message(messageId, keys) + ",'configuration':{'returnImmediately':true}}");
  }

  String delegate(String messageId) {
    return send(messageId, "").text("result.task.id");
  }

  static String message(String id, String keys) {
    return "'message':{'messageId':'%s','role':'ROLE_USER','parts':[{'text':'Text of %s'}]%s}"
        .formatted(id, id, keys.isEmpty() ? "" : "," + keys);
  }

  Reply get(String path) {
    return call("GET", path, "");
  }

  Reply call(String verb, String path, String body) {
    return later(verb, path, body).join();
  }

  Events stream(String verb, String path, String body) {
    HttpResponse<Stream<String>> response =
        CLIENT.sendAsync(request(verb, path, body), BodyHandlers.ofLines()).join();
    assertThat(response.headers().firstValue("Content-Type")).contains("text/event-stream");
    return new Events(
        response
            .body()
            .filter(line -> line.startsWith("data: "))
            .map(line -> new Reply(200, line.substring("data: ".length())))
            .iterator());
  }

  record Events(Iterator<Reply> events) {
    Reply next() {
      return events.next();
    }

    boolean hasEnded() {
      return !events.hasNext();
    }
  }

  private CompletableFuture<Reply> later(String verb, String path, String body) {
    return CLIENT
        .sendAsync(request(verb, path, body), BodyHandlers.ofString())
        .thenApply(response -> new Reply(response.statusCode(), response.body()));
  }

  private HttpRequest request(String verb, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(server.resolve(path))
            .header("Content-Type", "application/json")
            .method(verb, BodyPublishers.ofString(body.replace('\'', '"')));
    return (headers.isEmpty() ? request : request.headers(headers.toArray(String[]::new))).build();
  }

  private static String envelope(String method, String params) {
    return "{'jsonrpc':'2.0','id':7,'method':'" + method + "','params':" + params + "}";
  }
}
