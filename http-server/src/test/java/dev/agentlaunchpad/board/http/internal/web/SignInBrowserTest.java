package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.Keys;

/** Getting in, staying in and leaving, where the server needs a token. */
class SignInBrowserTest extends InABrowser {
  private static final String TOKEN = "operator-secret";

  @Test
  void agentsTokenActsAsThatAgent() {
    add(task("a"));
    open("?task=a");

    String token = board.tokens().add("reviewer", "worker");
    browser.click("#trouble button");
    signIn(token);
    browser.sees("[data-action]", "reviewer");
    browser.click(".comment textarea");
    browser.type("Hello", Keys.TAB, Keys.ENTER);

    browser.sees(".timeline .agent, .timeline .prose", "reviewer", "Hello");
  }

  @Test
  void tokenThatCannotSeeTheBoardLeavesRoomForAnother() {
    String core = board.tokens().add("agent-1", "core");
    String worker = board.tokens().add("agent-2", "worker");
    browser.visit(server.uri(), DESKTOP);

    signIn(core);
    browser.seesMatch("[role=alert]", "cannot see the board");
    signIn(worker);

    browser.sees(".name", "agent-2");
  }

  @Test
  void pageStaysSignedInThroughARestart() {
    serveWithTokenAndSignIn();

    restart(settings -> settings.token(TOKEN));
    add(task("a"));

    browser.sees(".connection, .card .id", "Live", "a");
  }

  @Test
  void dialogSaysPlainlyThatTheSignInHasEnded() {
    serveWithTokenAndSignIn();
    browser.click(".add");
    giveName("operator");
    browser.fill("title", "Write the docs");

    restart(settings -> settings.token("another"));
    browser.sees("#trouble button", "Sign in again");
    confirm();

    browser.seesMatch(".problem", "^You are signed out");
    browser.sees("[name=title]", "Write the docs");
  }

  @Test
  void linkFromAnotherSiteNeedsNoToken() {
    add(task("a"));
    serveWithTokenAndSignIn();
    // To a browser, this name of the same server is another site.
    browser.visit(URI.create("http://localhost:" + server.uri().getPort() + "/"), DESKTOP);
    browser.run(
        "document.querySelector('h1').append(Object.assign(document.createElement('a'),"
            + " { href: '%s?task=a', text: 'Look' }))".formatted(server.uri()));

    browser.click("h1 a");

    browser.sees(".panel h2", "Title of a");
  }

  @Test
  void signingOutLeadsBackToTheForm() {
    serveWithTokenAndSignIn();

    browser.click("[data-command=signOut]");

    browser.sees("[name=token]", "");
    assertThat(browser.cookies()).isEmpty();
  }

  @Test
  void signingOutAfterARevocationTakesTheTasksOffTheScreen() {
    add(task("a"));
    String token = board.tokens().add("agent-1", "worker");
    board.tokens().add("agent-2", "worker");
    browser.visit(server.uri(), DESKTOP);
    signIn(token);
    browser.sees(".card .id", "a");
    board.tokens().revoke("agent-1");

    browser.click("[data-command=signOut]");

    browser.sees(".card, [name=token]", "");
    assertThat(browser.cookies()).isEmpty();
  }

  @Test
  void personSignsInAndActsThroughATlsProxy() throws Exception {
    try (TlsProxy proxy = new TlsProxy(folder, server.uri().getPort())) {
      restart(settings -> settings.token(TOKEN).publicUrl(proxy.uri()));
      browser.visit(proxy.uri(), DESKTOP);
      signIn(TOKEN);
      browser.click(".add");
      giveName("operator");
      browser.fill("title", "Write the docs", Keys.ENTER);
      browser.sees(".panel .badge", "Ready");

      board.claim("T1", "agent-1");

      browser.sees(".panel .badge", "In progress");
      assertThat(browser.cookies()).singleElement().matches(Cookie::isSecure);
    }
  }

  private void serveWithTokenAndSignIn() {
    restart(settings -> settings.token(TOKEN));
    browser.visit(server.uri(), DESKTOP);
    signIn(TOKEN);
    browser.sees(".connection", "Live");
  }

  private void signIn(String token) {
    browser.click("[name=token]");
    browser.type(token, Keys.ENTER);
  }
}
