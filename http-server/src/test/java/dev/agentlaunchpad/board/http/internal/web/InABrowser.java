package dev.agentlaunchpad.board.http.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.http.internal.web.Browser.Engine;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Tests that drive the page. All of them share one browser of each engine. */
@Tag("slow")
abstract class InABrowser extends ServedBoard {
  static final int DESKTOP = 1440;
  static final int PHONE = 390;

  Browser browser;

  @RegisterExtension
  final BeforeEachCallback sharing =
      context ->
          browser =
              context
                  .getRoot()
                  .getStore(Namespace.GLOBAL)
                  .computeIfAbsent(engine(), Browser::new, Browser.class);

  Engine engine() {
    return Engine.CHROMIUM;
  }

  @AfterEach
  void pageLoggedNoError() {
    if (browser != null) {
      assertThat(browser.leave()).isEmpty();
    }
  }

  void open(String query) {
    open(query, DESKTOP);
  }

  void open(String query, int width) {
    browser.visit(URI.create(server.uri() + query), width);
    browser.holds("$('.tabs')");
  }

  /** As a person who has given their name before. */
  void openAsOperator(String query) {
    open(query);
    browser.run("localStorage.setItem('taskboard.name', 'operator')");
  }

  void giveName(String name) {
    browser.sees("dialog h2", "Who is acting?");
    browser.type(name, Keys.ENTER);
  }

  void confirm() {
    browser.click("dialog footer :is(.primary, .danger)");
  }
}
