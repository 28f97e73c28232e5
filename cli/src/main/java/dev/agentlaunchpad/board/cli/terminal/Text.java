package dev.agentlaunchpad.board.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Part of one line, in styles. Every string is escaped on the way in, so any text is safe. */
public final class Text {
  public static final Text EMPTY = new Text(List.of());

  private final List<Span> spans;

  private Text(List<Span> spans) {
    this.spans = spans;
  }

  public static Text of(String text) {
    return of(Style.PLAIN, text);
  }

  public static Text of(Style style, String text) {
    return new Text(List.of(new Span(style, Escapes.visible(text))));
  }

  public Text add(String text) {
    return add(of(text));
  }

  public Text add(Style style, String text) {
    return add(of(style, text));
  }

  public Text add(Text more) {
    List<Span> joined = new ArrayList<>(spans);
    joined.addAll(more.spans);
    return new Text(joined);
  }

  /** The terminal columns that the text takes. */
  public int width() {
    int width = 0;
    for (Span span : spans) {
      for (int i = 0; i < span.text.length(); ) {
        int codePoint = span.text.codePointAt(i);
        width += columns(codePoint);
        i += Character.charCount(codePoint);
      }
    }
    return width;
  }

  /** The start of the text, ending in an ellipsis, if it is wider than this. */
  public Text clip(int width) {
    if (width() <= width) {
      return this;
    }
    List<Span> kept = new ArrayList<>();
    int room = width - 1;
    for (Span span : spans) {
      for (int i = 0; i < span.text.length(); i = span.text.offsetByCodePoints(i, 1)) {
        room -= columns(span.text.codePointAt(i));
        if (room < 0) {
          kept.add(new Span(span.style, span.text.substring(0, i) + "…"));
          return new Text(kept);
        }
      }
      kept.add(span);
    }
    return this;
  }

  /** Clipped or padded to exactly this width. */
  public Text fit(int width) {
    Text clipped = clip(width);
    return clipped.add(" ".repeat(width - clipped.width()));
  }

  void appendTo(StringBuilder line, boolean colour) {
    for (Span span : spans) {
      line.append(colour ? span.style.paint(span.text) : span.text);
    }
  }

  private static int columns(int codePoint) {
    return codePoint < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
  }

  private record Span(Style style, String text) {}
}
