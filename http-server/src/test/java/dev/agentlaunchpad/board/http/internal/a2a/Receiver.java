package dev.agentlaunchpad.board.http.internal.a2a;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A webhook on loopback. */
final class Receiver implements AutoCloseable {
  final BlockingQueue<Notification> received = new LinkedBlockingQueue<>();
  volatile int status = 204;
  private final HttpServer server;

  record Notification(String path, Headers headers, Reply json) {}

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          int answer = status;
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          received.add(
              new Notification(
                  exchange.getRequestURI().getPath(),
                  exchange.getRequestHeaders(),
                  new Reply(answer, body)));
          exchange.getResponseHeaders().add("Location", url("/elsewhere"));
          exchange.sendResponseHeaders(answer, -1);
          exchange.close();
        });
    server.start();
  }

  String authority() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String url(String path) {
    return "http://" + authority() + path;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
