package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.HexFormat;
import java.util.Locale;
import okio.ByteString;

/** Names for branches and files, made from text of any spelling. */
public final class Names {
  private static final int LONGEST_SLUG = 40;

  private Names() {}

  /** Readable where the text allows, and unique by a digest of it and of what else is given. */
  public static String of(String text, String... distinctions) {
    String slug = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    slug = slug.substring(0, Math.min(slug.length(), LONGEST_SLUG)).replaceAll("^-|-$", "");
    String digest = digest(10, text + "\0" + String.join("\0", distinctions));
    return slug.isEmpty() ? digest : slug + "-" + digest;
  }

  /** A name that no later task of the same id has. */
  public static String of(Task task, String purpose) {
    return of(task.id(), Wire.time(task.createdAt()), purpose);
  }

  public static String digest(int digits, String text) {
    return ByteString.encodeUtf8(text).sha256().hex().substring(0, digits);
  }

  /** The text on one line, with escapes for its control characters. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      line.append(Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
    }
    return line.toString();
  }
}
