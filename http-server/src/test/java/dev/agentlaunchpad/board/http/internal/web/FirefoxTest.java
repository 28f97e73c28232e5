package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.http.internal.web.Browser.Engine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The main browser tests once more, in Firefox. */
@Tag("slow")
class FirefoxTest {
  @Nested
  class Views extends WebBoardBrowserTest {
    @Override
    Engine engine() {
      return Engine.FIREFOX;
    }
  }

  @Nested
  class Reviews extends ReviewBrowserTest {
    @Override
    Engine engine() {
      return Engine.FIREFOX;
    }
  }
}
