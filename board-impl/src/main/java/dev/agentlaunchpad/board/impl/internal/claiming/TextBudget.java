package dev.agentlaunchpad.board.impl.internal.claiming;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts the texts of a brief to their room, and remembers whether anything was cut. */
final class TextBudget {
  private boolean hasCut;

  boolean hasCut() {
    return hasCut;
  }

  void noteLeftOut() {
    hasCut = true;
  }

  /**
   * What cuts these texts so that together they fit. Room that short ones leave goes to the long
   * ones.
   */
  UnaryOperator<@Nullable String> sharing(int bytes, Stream<@Nullable String> texts) {
    int share = share(bytes, texts);
    return text -> cut(text, share);
  }

  /** The most that each of these texts may take, if together they are to fit. */
  static int share(int bytes, Stream<@Nullable String> texts) {
    int[] sizes = texts.filter(Objects::nonNull).mapToInt(TextBudget::size).sorted().toArray();
    int left = bytes;
    for (int i = 0; i < sizes.length; i++) {
      int share = left / (sizes.length - i);
      if (sizes[i] > share) {
        return share;
      }
      left -= sizes[i];
    }
    return bytes;
  }

  @Nullable String cut(@Nullable String text, int bytes) {
    int left = bytes;
    for (int i = 0; text != null && i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      left -= size(text.codePointAt(i));
      if (left < 0) {
        hasCut = true;
        return text.substring(0, i) + "…";
      }
    }
    return text;
  }

  /** Keeps the start and more of the end, since a reason tends to end in its question. */
  @Nullable String cutMiddle(@Nullable String text, int bytes) {
    if (text == null || size(text) <= bytes) {
      return text;
    }
    String end = requireNonNull(cut(new StringBuilder(text).reverse().toString(), bytes * 3 / 4));
    return cut(text, bytes / 4) + new StringBuilder(end).reverse().substring(1);
  }

  private static int size(String text) {
    return text.codePoints().map(TextBudget::size).sum();
  }

  /** The bytes that a character takes in JSON, where a control character takes up to six. */
  private static int size(int c) {
    return c == '\n' || c == '"' || c == '\\'
        ? 2
        : c < ' ' ? 6 : c < 0x80 ? 1 : c < 0x10000 ? 3 : 4;
  }
}
