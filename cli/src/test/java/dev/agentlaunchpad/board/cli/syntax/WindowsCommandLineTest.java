package dev.agentlaunchpad.board.cli.syntax;

import static dev.agentlaunchpad.board.cli.syntax.WindowsCommandLine.split;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsCommandLineTest {
  @Test
  void wildcardsAndAnyScriptStayAsTyped() {
    assertThat(split(" add 日本語\t--path  src/*.js "))
        .containsExactly("add", "日本語", "--path", "src/*.js");
  }

  @Test
  void quotesHoldAWordTogether() {
    assertThat(split("\"a b\" --title=\"c d\"e \"\" \"left open"))
        .containsExactly("a b", "--title=c de", "", "left open");
  }

  @Test
  void aQuoteIsEscapedByABackslashOrByAnother() {
    assertThat(split("\"say \\\"a\\\"\" \"say \"\"b\"\"\""))
        .containsExactly("say \"a\"", "say \"b\"");
  }

  @Test
  void backslashesAreHalvedOnlyBeforeAQuote() {
    assertThat(split("\\\\host\\share\\ \"C:\\a b\\\\\" c\\\\\\\"d"))
        .containsExactly("\\\\host\\share\\", "C:\\a b\\", "c\\\"d");
  }
}
