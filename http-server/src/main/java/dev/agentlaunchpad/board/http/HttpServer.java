package dev.agentlaunchpad.board.http;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.http.internal.Hosts;
import dev.agentlaunchpad.board.http.internal.RequestThreads;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.http.internal.Streams;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * One board on one port: MCP, A2A and the web board.
 *
 * <pre>{@code
 * try (HttpServer server = HttpServer.builder(board).port(0).start()) {
 *   URI mcp = server.uri().resolve("/mcp");
 * }
 * }</pre>
 */
public final class HttpServer implements AutoCloseable {
  private static final int GRACE_SECONDS = 20;
  private static final int MOST_CONNECTIONS = 10_000;

  private final Server jetty;
  private final Streams streams;
  private final URI uri;

  private HttpServer(Server jetty, Streams streams, URI uri) {
    this.jetty = jetty;
    this.streams = streams;
    this.uri = uri;
  }

  /** A server for this board. Closing the board stays with the caller. */
  public static Builder builder(Board board) {
    return new Builder(board);
  }

  /** Where it listens, such as {@code http://127.0.0.1:8080/}. */
  public URI uri() {
    return uri;
  }

  /** Ends streams and waits, gives the calls in flight 20 seconds to finish, and stops. */
  @Override
  public void close() {
    CompletableFuture<Void> inFlight = ((GracefulHandler) jetty.getHandler()).shutdown();
    streams.close();
    inFlight.copy().completeOnTimeout(null, GRACE_SECONDS, TimeUnit.SECONDS).join();
    LifeCycle.stop(jetty);
  }

  /** The settings of a server. Each bad one is {@code INVALID_INPUT}. */
  public static final class Builder {
    private final Board board;
    private List<String> allowedHosts = List.of();
    private List<String> webhookHosts = List.of();
    private Consumer<String> warnings =
        line -> System.getLogger(HttpServer.class.getName()).log(System.Logger.Level.WARNING, line);
    private String host = "127.0.0.1";
    private int port = 8080;
    private ToolSelection tools = ToolSelection.core();
    private Duration deadline = Duration.ofSeconds(30);
    private @Nullable String token;
    private @Nullable URI publicUrl;

    private Builder(Board board) {
      this.board = board;
    }

    /** The name or address to listen on; 127.0.0.1 by default. Beyond loopback, set a token. */
    public Builder host(String host) {
      this.host = host;
      return this;
    }

    /** The port; 8080 by default, and 0 for any free one. */
    public Builder port(int port) {
      if (port < 0 || port > 65_535) {
        throw Checks.invalid("The port must be from 0 to 65535, not " + port + ".");
      }
      this.port = port;
      return this;
    }

    /** The MCP tools on offer; the core four by default. */
    public Builder tools(ToolSelection tools) {
      this.tools = tools;
      return this;
    }

    /** The operator's bearer token. Space around it is dropped. */
    public Builder token(String token) {
      if (!token.strip().matches("[!-~]+")) {
        throw Checks.invalid("The token must be printable ASCII without spaces, and not empty.");
      }
      this.token = token.strip();
      return this;
    }

    /** The address that callers use when a proxy stands in front. Its host is allowed. */
    public Builder publicUrl(URI url) {
      boolean isHttp = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
      if (!isHttp
          || url.getHost() == null
          || url.getUserInfo() != null
          || url.getQuery() != null
          || url.getFragment() != null) {
        throw Checks.invalid(
            "The public URL must look like https://board.example.com, with no user or query.");
      }
      this.publicUrl = url.toString().endsWith("/") ? url : URI.create(url + "/");
      return this;
    }

    /** More names by which callers may reach this server, on any port. */
    public Builder allowHosts(Collection<String> names) {
      this.allowedHosts = names.stream().map(Hosts::name).toList();
      return this;
    }

    /**
     * The hosts that A2A push notifications may go to, each a name for any port or {@code
     * name:port}. With none, the default, they are off.
     */
    public Builder webhookHosts(Collection<String> hosts) {
      this.webhookHosts = List.copyOf(hosts);
      return this;
    }

    /** Takes a line for each trouble that no caller is told of. Default: {@link System.Logger}. */
    public Builder warnings(Consumer<String> warnings) {
      this.warnings = warnings;
      return this;
    }

    /** Sets a shorter deadline, so that tests need not wait for the usual one. */
    Builder deadline(Duration deadline) {
      this.deadline = deadline;
      return this;
    }

    /**
     * Listens, and returns once requests are answered.
     *
     * @throws BoardException if the host is unknown, or beyond loopback while there is no token
     * @throws UncheckedIOException if the address cannot be bound
     */
    public HttpServer start() {
      if (!address().isLoopbackAddress() && token == null) {
        throw Checks.invalid(
            "Listening on " + host + " reaches beyond this machine; set TASKBOARD_TOKEN first.");
      }
      RequestThreads threads = new RequestThreads();
      Server jetty = new Server(threads);
      ServerConnector connector = listen(jetty);
      URI uri =
          URI.create(
              "http://" + HostPort.normalizeHost(host) + ":" + connector.getLocalPort() + "/");
      Streams streams = new Streams();
      try {
        ServerSettings settings =
            new ServerSettings(
                board,
                tools,
                token,
                uri,
                publicUrl,
                allowedHosts,
                webhookHosts,
                warnings,
                deadline);
        jetty.setHandler(new GracefulHandler(Routes.of(settings, streams, threads)));
        jetty.setErrorHandler(new ErrorReplies(warnings));
        jetty.addBean(new NetworkConnectionLimit(MOST_CONNECTIONS, jetty));
        LifeCycle.start(jetty);
        threads.adjustOn(jetty.getScheduler());
      } catch (RuntimeException e) {
        streams.close();
        connector.close();
        throw e;
      }
      if (publicUrl != null && token == null) {
        warnings.accept(
            "TASKBOARD_TOKEN is not set, so until an agent has a token, whoever reaches "
                + publicUrl
                + " acts as the operator.");
      }
      return new HttpServer(jetty, streams, uri);
    }

    private InetAddress address() {
      try {
        return InetAddress.getByName(Checks.id("host", host));
      } catch (UnknownHostException e) {
        throw Checks.invalid("The host \"" + host + "\" is no name or address of this machine.");
      }
    }

    private ServerConnector listen(Server jetty) {
      HttpConfiguration http = new HttpConfiguration();
      http.setSendServerVersion(false);
      ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
      connector.setHost(host);
      connector.setPort(port);
      // Many agents may connect at once.
      connector.setAcceptQueueSize(1024);
      jetty.addConnector(connector);
      try {
        connector.open();
      } catch (IOException e) {
        IOException cause = e.getCause() instanceof IOException bind ? bind : e;
        throw new UncheckedIOException("Cannot listen on " + host + ":" + port, cause);
      }
      return connector;
    }
  }
}
