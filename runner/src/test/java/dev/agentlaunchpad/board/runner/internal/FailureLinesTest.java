package dev.agentlaunchpad.board.runner.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.runner.internal.process.FailureOutput;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureLinesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "not ok 2 - adds prices",
        "✖ adds prices (1.2ms)",
        "● cart › adds prices",
        "FAIL  cart.test.js > adds prices",
        "FAILED test_cart.py::test_total - assert 2 == 3",
        "--- FAIL: TestTotal (0.00s)",
        "test cart::adds ... FAILED",
        "[ERROR] shop.CartTest.adds -- Time elapsed: 0.01 s <<< FAILURE!",
        "[ERROR] /shop/Cart.java:[3,9] cannot find symbol",
        "cart.ts(1,5): error TS2322: Type 'string' is not assignable to type 'number'.",
        "cart.c:1:26: error: 'y' undeclared",
        "./cart.go:4:2: undefined: total",
        "error[E0308]: mismatched types"
      })
  void whatFailedComesBeforeWhy(String name) {
    assertThat(FailureLines.of(List.of("TypeError: no price", "  " + name, "Done"), 1))
        .containsExactly(name, "TypeError: no price");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "    at Object.Error: (cart.js:3:9)",
        "✔ throws TypeError: no price",
        "ok 1 - Error: is shown",
        "test reports_an_error ... ok",
        "cart.c:1:16: warning: unused variable 'u'",
        "cart.c:1:26: note: declared here",
        "✖ failing tests:",
        "error: |-",
        "FAILED (failures=1, errors=1)",
        "[INFO] Tests run: 3, Failures: 0, Errors: 0",
        "[ERROR] Tests run: 3, Failures: 1, Errors: 0 <<< FAILURE! -- in shop.CartTest",
        "3 |   throw new Error: 1"
      })
  void framesPassesWarningsAndTotalsNameNothing(String line) {
    assertThat(FailureLines.of(List.of(line), 1)).isEmpty();
  }

  @Test
  void gistNamesTheFailureAndNotTheLastFrame() {
    String note = "The check failed.\n\033[31m✖ adds\033(B\033[m\n  RangeError: 2\n    at a.js:1:1";

    assertThat(Notices.gist(note)).isEqualTo("The check failed. ✖ adds; RangeError: 2");
  }

  @Test
  void gistFallsBackOnTheLastLine() {
    assertThat(Notices.gist("The check failed.\none\n two")).isEqualTo("The check failed. two");
  }

  @Test
  void failureLongBeforeTheTailLeadsTheNote() throws IOException {
    String note =
        noteOf("\033[31m✖ adds\033[0m\r\n" + "\033[32m✔ fine\033[0m\n".repeat(5000) + "end");

    assertThat(note)
        .startsWith("✖ adds\n\nThe output ends:\n")
        .endsWith("✔ fine\nend")
        .doesNotContain("\033", "[0m")
        .hasSizeLessThan(6100);
  }

  @Test
  void shortOutputIsNotRepeated() throws IOException {
    assertThat(noteOf("one\nError: two\n")).isEqualTo("one\nError: two");
  }

  @Test
  void floodOfFailuresLeavesRoomForACause() throws IOException {
    StringBuilder output = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      output.append("not ok ").append(i).append('\n');
    }

    assertThat(noteOf(output + "Error: no database\n").lines().limit(7))
        .endsWith("not ok 4", "Error: no database", "");
  }

  /** Writes byte by byte, so that characters and colour codes come in parts. */
  private static String noteOf(String output) throws IOException {
    FailureOutput sink = new FailureOutput();
    for (byte b : output.getBytes(UTF_8)) {
      sink.write(b);
    }
    return sink.text();
  }
}
