package dev.agentlaunchpad.board.http;

import dev.agentlaunchpad.board.http.internal.AccessFilter;
import dev.agentlaunchpad.board.http.internal.Settings;
import dev.agentlaunchpad.board.http.internal.Streams;
import dev.agentlaunchpad.board.http.internal.a2a.A2aServlet;
import dev.agentlaunchpad.board.http.internal.mcp.McpServlet;
import dev.agentlaunchpad.board.http.internal.mcp.SseServlet;
import dev.agentlaunchpad.board.http.internal.web.WebBoardServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServlet;
import java.util.EnumSet;
import org.eclipse.jetty.ee11.servlet.FilterHolder;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;

/** What is served where. Every route stands behind the {@link AccessFilter}. */
final class Routes {
  private final ServletContextHandler context = new ServletContextHandler();

  private Routes() {}

  static ServletContextHandler of(Settings settings, Streams streams) {
    Routes routes = new Routes();
    routes.guard(new AccessFilter(settings, streams));

    routes.mount(new HealthServlet(settings.board()), "/healthz");
    routes.mount(new McpServlet(settings), McpServlet.PATH);
    routes.mount(new SseServlet(settings), SseServlet.PATHS);
    routes.mount(new A2aServlet(settings), A2aServlet.paths());

    // The web board, at "/", takes every path that is left.
    routes.mount(new WebBoardServlet(settings.board()), "/");

    return routes.context;
  }

  private void guard(AccessFilter filter) {
    FilterHolder holder = new FilterHolder(filter);
    holder.setAsyncSupported(true);
    context.addFilter(holder, "/*", EnumSet.of(DispatcherType.REQUEST));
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
