package dev.agentlaunchpad.board.http;

import static jakarta.servlet.DispatcherType.ASYNC;
import static jakarta.servlet.DispatcherType.REQUEST;

import dev.agentlaunchpad.board.http.internal.AccessFilter;
import dev.agentlaunchpad.board.http.internal.BodyFilter;
import dev.agentlaunchpad.board.http.internal.RequestThreads;
import dev.agentlaunchpad.board.http.internal.ServerSettings;
import dev.agentlaunchpad.board.http.internal.Streams;
import dev.agentlaunchpad.board.http.internal.a2a.A2aServlet;
import dev.agentlaunchpad.board.http.internal.mcp.McpServlet;
import dev.agentlaunchpad.board.http.internal.mcp.SseServlet;
import dev.agentlaunchpad.board.http.internal.web.WebBoardServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.jetty.ee11.servlet.FilterHolder;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;

/** What is served where. Every route stands behind the {@link AccessFilter}. */
final class Routes {
  private static final String HEALTH = "/healthz";

  private final ServletContextHandler context = new ServletContextHandler();

  private Routes() {}

  static ServletContextHandler of(
      ServerSettings settings, Streams streams, RequestThreads threads) {
    Routes routes = new Routes();
    AccessFilter access = new AccessFilter(settings, streams);
    routes.filter(threads.noting(), REQUEST, ASYNC);
    routes.filter(access, REQUEST);
    // A request with a body stops here, and is dispatched again once that has arrived.
    routes.filter(new BodyFilter(settings.deadline()), REQUEST, ASYNC);
    routes.filter(threads.limiting(Routes::cannotStall), REQUEST, ASYNC);
    routes.filter(access.signIn(), REQUEST, ASYNC);

    routes.mount(new HealthServlet(settings.board()), HEALTH);
    routes.mount(new McpServlet(settings), McpServlet.PATH);
    routes.mount(new SseServlet(settings), SseServlet.PATHS);
    routes.mount(new A2aServlet(settings), A2aServlet.paths());

    // The web board, at "/", takes every path that is left.
    routes.mount(new WebBoardServlet(settings.board()), "/");

    return routes.context;
  }

  private static boolean cannotStall(HttpServletRequest request) {
    return request.getServletPath().equals(HEALTH) || McpServlet.needsNoBoard(request);
  }

  private void filter(Filter filter, DispatcherType... when) {
    FilterHolder holder = new FilterHolder(filter);
    holder.setAsyncSupported(true);
    context.addFilter(holder, "/*", EnumSet.copyOf(List.of(when)));
  }

  /** The servlet's {@code init} runs at the start, and its {@code destroy} at the stop. */
  private void mount(HttpServlet servlet, String... paths) {
    ServletHolder holder = new ServletHolder(servlet);
    holder.setAsyncSupported(true);
    holder.setInitOrder(0);
    for (String path : paths) {
      context.addServlet(holder, path);
    }
  }
}
