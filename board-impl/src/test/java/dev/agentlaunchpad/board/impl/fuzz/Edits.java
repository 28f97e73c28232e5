package dev.agentlaunchpad.board.impl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Changes values and keeps the syntax, which few random bytes do, to reach the checks behind it.
 */
final class Edits {
  private static final Pattern VALUE =
      Pattern.compile("(?<=[:\\[] ?)(\"[^\"]*\"(?!:)|\\d+|true|false)");
  private static final List<String> AWKWARD =
      List.of(
          "null",
          "0",
          "-1",
          "1",
          "2147483647",
          "9223372036854775807",
          "1e400",
          "0.0001",
          "true",
          "[]",
          "{}",
          "\"\"",
          "\"a\"",
          "\"T1\"",
          "\"\\ud800\"",
          "\"1970-01-01T00:00:00.000Z\"",
          "\"9999-12-31T23:59:59.999Z\"",
          "\"+999999999-01-01T00:00:00Z\"");

  private Edits() {}

  static byte[] apply(byte[] document, FuzzedDataProvider choices) {
    String text = new String(document, UTF_8);
    for (int edits = 0; edits < 3 && choices.remainingBytes() > 0; edits++) {
      List<MatchResult> values = VALUE.matcher(text).results().toList();
      MatchResult old = choices.pickValue(values);
      String value =
          choices.consumeBoolean() ? choices.pickValue(AWKWARD) : choices.pickValue(values).group();
      text = text.substring(0, old.start()) + value + text.substring(old.end());
    }
    return text.getBytes(UTF_8);
  }
}
