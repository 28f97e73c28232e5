package dev.agentlaunchpad.board.internal;

import java.util.regex.Pattern;

/** Takes out of a text what a terminal would act on. */
public final class PlainText {
  /** A terminal's escape sequence, or any other control character but a tab or a line feed. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "\\e\\[[0-?]*[ -/]*[@-~]|\\e][^\\a\\e\\n]*(\\a|\\e\\\\)|\\e[()][0-~]"
              + "|[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\t\\n]]");

  private PlainText() {}

  public static String of(String text) {
    return CONTROL.matcher(text).replaceAll("");
  }
}
