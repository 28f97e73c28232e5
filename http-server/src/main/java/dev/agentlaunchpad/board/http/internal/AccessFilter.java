package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Lets a request through only with a known caller, whom {@link Caller#of} then gives. */
public final class AccessFilter extends HttpFilter {
  private static final Set<String> PUBLIC = Set.of("/healthz", "/.well-known/agent-card.json");
  private static final String BEARER = "Bearer ";

  private final transient Credentials credentials;
  private final transient Streams streams;

  public AccessFilter(Settings settings, Streams streams) {
    this.credentials = new Credentials(settings.board().tokens(), settings.token());
    this.streams = streams;
  }

  /** Whether this request's server asks callers for a token. */
  public static boolean requiresToken(HttpServletRequest request) {
    return ((Credentials) request.getAttribute(Credentials.class.getName())).areRequired();
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    request.setAttribute(Credentials.class.getName(), credentials);
    streams.attachTo(request);
    if (!PUBLIC.contains(request.getServletPath())) {
      Optional<Caller> caller;
      try {
        caller = identify(request);
      } catch (BoardException e) {
        Bodies.sendError(response, 503, e.code(), "The board's tokens cannot be read.");
        return;
      }
      if (caller.isEmpty()) {
        response.setHeader("WWW-Authenticate", "Bearer");
        Bodies.sendError(
            response, 401, ErrorCode.FORBIDDEN, "Send a live token: Authorization: Bearer TOKEN.");
        return;
      }
      caller.get().attachTo(request);
    }
    chain.doFilter(request, response);
  }

  private Optional<Caller> identify(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? credentials.holderOf(header.substring(BEARER.length()).strip())
        : credentials.anonymous();
  }
}
