package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.http.internal.web.WebBoardServlet;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okio.ByteString;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * How a browser, which cannot send a bearer token for a page, gets in: a form trades the token for
 * a cookie. The cookie is random, since browsers show it to every port of the host.
 */
final class SignIn extends HttpFilter {
  /**
   * This route is beside the form, so that a browser gives both cookies one path, whatever a proxy
   * puts in front.
   */
  private static final String SIGN_OUT = "/sign-out";

  private static final String STYLE =
      """
      :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
      body { margin: 0; min-height: 100vh; display: grid; place-items: center; }
      form { display: grid; gap: .75rem; width: min(22rem, 100vw - 2rem); }
      h1, p { margin: 0; }
      input, button { font: inherit; padding: .5rem .75rem; border-radius: .5rem; }
      input { border: 1px solid GrayText; }
      button { border: 0; background: #4f46e5; color: #fff; cursor: pointer; }
      [role=alert] { color: light-dark(#b91c1c, #fca5a5); }
      """;
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Sign in · Taskboard</title>
      <style>%s</style>
      <main><form method="post">
      <h1>Taskboard</h1>
      <label for="token">Enter <code>TASKBOARD_TOKEN</code>, or an agent's token.</label>
      <input id="token" name="token" type="password" required autofocus>
      <p role="alert">%s</p>
      <button>Sign in</button>
      </form></main>
      """;
  private static final String POLICY =
      "default-src 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-"
          + ByteString.encodeUtf8(STYLE).sha256().base64()
          + "'";

  private final transient Credentials credentials;
  private final String cookieName;
  private final transient Sessions sessions;

  /**
   * The port is in the cookie's name, so that two boards on one host do not displace each other.
   */
  SignIn(Credentials credentials, Sessions sessions, int port) {
    this.credentials = credentials;
    this.sessions = sessions;
    this.cookieName = "taskboard-" + port;
  }

  /** Whom the request's cookie stands for, while the token behind it does. */
  Optional<Caller> caller(HttpServletRequest request) {
    return keysIn(request)
        .flatMap(key -> sessions.tokenOf(key).flatMap(credentials::holderOf).stream())
        .findFirst();
  }

  void showForm(HttpServletResponse response, String complaint) throws IOException {
    response.setStatus(401);
    response.setHeader("WWW-Authenticate", "Bearer");
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("Cache-Control", "no-store");
    response.setContentType("text/html;charset=utf-8");
    response.getOutputStream().write(PAGE.formatted(STYLE, complaint).getBytes(UTF_8));
  }

  /** Neither signing in nor signing out needs a token that still stands. */
  static boolean answers(HttpServletRequest request) {
    return request.getMethod().equals("POST")
        && List.of("/", SIGN_OUT).contains(request.getServletPath());
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (!answers(request)) {
      chain.doFilter(request, response);
      return;
    }
    try {
      if (request.getServletPath().equals(SIGN_OUT)) {
        signOut(request, response);
      } else {
        takeForm(request, response);
      }
    } catch (BoardException e) {
      Credentials.sendUnreadable(response, e);
    }
  }

  private Stream<String> keysIn(HttpServletRequest request) {
    return Stream.of(requireNonNullElse(request.getCookies(), new Cookie[0]))
        .filter(cookie -> cookie.getName().equals(cookieName))
        .map(Cookie::getValue);
  }

  /**
   * The cookie is SameSite=Lax, so that a link from another site opens the board. No GET changes
   * anything.
   */
  private Cookie cookie(HttpServletRequest request, String key) {
    Cookie cookie = new Cookie(cookieName, key);
    cookie.setHttpOnly(true);
    cookie.setAttribute("SameSite", "Lax");
    cookie.setSecure(requireNonNullElse(request.getHeader("Origin"), "").startsWith("https:"));
    return cookie;
  }

  private void signOut(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    keysIn(request).forEach(sessions::end);
    Cookie ended = cookie(request, "");
    ended.setMaxAge(0);
    response.addCookie(ended);
    Bodies.sendJson(response, 200, "{}");
  }

  private static String tokenIn(String form) {
    try {
      return requireNonNullElse(UrlEncoded.decodeQuery(form).getValue("token"), "").strip();
    } catch (IllegalArgumentException badlyEncoded) {
      return "";
    }
  }

  private void takeForm(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String token = tokenIn(BodyFilter.bodyOf(request).readUtf8());
    Optional<Caller> caller = credentials.holderOf(token);
    if (caller.isEmpty()) {
      showForm(response, "That token is not valid here.");
      return;
    }
    if (!WebBoardServlet.READING_TOOLS.stream().allMatch(caller.get()::mayUse)) {
      showForm(
          response,
          "That token cannot see the board. Use one with search_tasks and show_task, such as one"
              + " of the worker tools.");
      return;
    }
    response.addCookie(cookie(request, sessions.begin(token)));
    // The address is relative, as a proxy may have put a path in front. The query holds the board's
    // filters.
    String query = request.getQueryString();
    response.setHeader("Location", query == null ? "./" : "./?" + query);
    response.setStatus(303);
  }
}
