package dev.agentlaunchpad.board.http.internal;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * Lets a request through only from an allowed host and origin, and only with a known caller, whom
 * {@link Caller#of} then gives.
 */
public final class AccessFilter extends HttpFilter {
  private static final Set<String> PUBLIC = Set.of("/healthz", "/.well-known/agent-card.json");
  private static final String BEARER = "Bearer ";

  private final transient Hosts hosts;
  private final transient Credentials credentials;
  private final transient LocalUsers users;
  private final transient SignIn signIn;
  private final transient Streams streams;

  public AccessFilter(ServerSettings settings, Streams streams) {
    this.hosts = new Hosts(settings);
    this.credentials = new Credentials(settings.board().tokens(), settings.token());
    this.signIn = new SignIn(credentials, new Sessions(settings.board()), settings.uri().getPort());
    this.users = new LocalUsers(settings.uri());
    this.streams = streams;
  }

  /** Whether this request's server asks callers for a token. */
  public static boolean requiresToken(HttpServletRequest request) {
    return ((Credentials) request.getAttribute(Credentials.class.getName())).areRequired();
  }

  /** The filter that takes the sign-in form, which this one lets pass until its body is there. */
  public Filter signIn() {
    return signIn;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    Optional<String> objection = hosts.objection(request);
    if (objection.isPresent()) {
      closeIfBodyIsUnread(request, response);
      Bodies.sendError(response, 403, ErrorCode.FORBIDDEN, objection.get());
      return;
    }
    if (request.getMethod().equals("TRACE")) {
      // A servlet would echo the request, with its token.
      response.sendError(405);
      return;
    }
    request.setAttribute(Credentials.class.getName(), credentials);
    streams.attachTo(request);
    if (PUBLIC.contains(request.getServletPath())
        || SignIn.answers(request)
        || admit(request, response)) {
      chain.doFilter(request, response);
    }
  }

  /** Attaches the caller, or answers the request. */
  private boolean admit(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      Optional<Caller> caller = identify(request);
      if (caller.isPresent() && credentials.wereNeverRequired() && !users.admits(request)) {
        closeIfBodyIsUnread(request, response);
        String message =
            "Without a token, this server answers only the user who started it. To let others in, set TASKBOARD_TOKEN for it, and send that.";
        Bodies.sendError(response, 403, ErrorCode.FORBIDDEN, message);
        return false;
      } else if (caller.isPresent()) {
        caller.get().attachTo(request);
      } else if (request.getServletPath().equals("/")) {
        signIn.showForm(response, "");
      } else {
        response.setHeader("WWW-Authenticate", "Bearer");
        closeIfBodyIsUnread(request, response);
        String message = "Send a live token in the header Authorization: Bearer TOKEN.";
        Bodies.sendError(response, 401, ErrorCode.FORBIDDEN, message);
      }
      return caller.isPresent();
    } catch (BoardException e) {
      closeIfBodyIsUnread(request, response);
      Credentials.sendUnreadable(response, e);
      return false;
    }
  }

  /**
   * Jetty closes a connection on which a refused body is still to come. A client that was not told
   * would send its next request there, and lose it.
   */
  private static void closeIfBodyIsUnread(
      HttpServletRequest request, HttpServletResponse response) {
    if (BodyFilter.hasBody(request)) {
      response.setHeader("Connection", "close");
    }
  }

  private Optional<Caller> identify(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      return credentials.holderOf(header.substring(BEARER.length()).strip());
    }
    boolean isWebBoard = request.getHttpServletMapping().getMappingMatch() == MappingMatch.DEFAULT;
    return (isWebBoard ? signIn.caller(request) : Optional.<Caller>empty())
        .or(credentials::anonymous);
  }
}
