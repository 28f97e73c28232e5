package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.internal.SecretDigests;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values that must not be stored: those of variables named like secrets, and URLs' passwords.
 */
public final class SecretMask {
  private static final String MASK = "***";

  /** A shorter value would be found in too much other text. */
  private static final int SHORTEST = 6;

  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!.*_(FILE|PATH|DIR|SOCK|URL|ID)$).*(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|PASS|PAT|AUTH|DSN)(_|$)).*");

  /** The password of a URL, before its host or among its parameters. */
  private static final Pattern IN_URL =
      Pattern.compile("(?<=://)[^/:@\\s]*(:)([^/\\s]+)(?=@)|(?<=[?&])\\w*password(=)([^&\\s]*)&?");

  /** As a program prints it, or as an agent's JSON quotes that. */
  private static final Pattern COLOUR = Pattern.compile("(\\e|\\\\u001b)\\[[0-9;]*[mK]");

  /** Raw, with a character for each byte, and the longest first since one may hold another. */
  private final List<String> values;

  private SecretMask(Stream<String> values) {
    this.values =
        values.distinct().sorted(Comparator.comparing(String::length).reversed()).toList();
  }

  public static SecretMask in(Map<String, String> variables) {
    return new SecretMask(Stream.empty()).and(variables);
  }

  /** Whether a variable is named like a secret. */
  public static boolean isSecret(String name) {
    return NAME.matcher(name).matches();
  }

  public SecretMask and(Map<String, String> variables) {
    List<String> found = new ArrayList<>();
    variables.forEach(
        (name, value) -> {
          if (isSecret(name)) {
            value.lines().map(String::strip).forEach(found::add);
          }
          for (Matcher url = IN_URL.matcher(value); url.find(); ) {
            found.add(requireNonNullElse(url.group(2), url.group(4)));
          }
        });
    return new SecretMask(
        Stream.concat(
            values.stream(),
            found.stream()
                .filter(value -> value.length() >= SHORTEST && !value.matches("\\d{1,9}"))
                // Agents print JSON, which escapes these two.
                .flatMap(value -> Stream.of(value, value.replaceAll("[\\\\\"]", "\\\\$0")))
                .map(value -> new String(value.getBytes(UTF_8), ISO_8859_1))));
  }

  /** The values as {@link SecretDigests} has them, each with a space in front. */
  public String digests() {
    return values.stream()
        .map(raw -> " " + SecretDigests.of(new String(raw.getBytes(ISO_8859_1), UTF_8)))
        .collect(joining());
  }

  /** The value without any password, if it is a URL. */
  public static String withoutPassword(String value) {
    return IN_URL
        .matcher(value)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? ""
                    : Matcher.quoteReplacement(value.substring(found.start(), found.start(1))))
        .replaceFirst("[?&]$", "");
  }

  /** Whether raw text holds a value so long that it cannot be there by chance. */
  public boolean appearIn(String raw) {
    return values.stream().anyMatch(value -> value.length() >= 2 * SHORTEST && raw.contains(value));
  }

  public byte[] mask(byte[] bytes) {
    return maskRaw(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1);
  }

  public String mask(String text) {
    return new String(mask(text.getBytes(UTF_8)), UTF_8);
  }

  /** A stream that masks what it passes on. Closing it passes on the rest, and closes no sink. */
  public OutputStream masking(List<OutputStream> sinks) {
    return new Sink() {
      /** The end of the last chunk, if a value starts with it. */
      private String held = "";

      @Override
      public synchronized void write(byte[] bytes, int offset, int length) {
        String text = maskRaw(held + new String(bytes, offset, length, ISO_8859_1));
        int cut = startOfPartialValue(text);
        held = text.substring(cut);
        pass(text.substring(0, cut));
      }

      @Override
      public synchronized void close() {
        pass(held);
        held = "";
      }

      private void pass(String raw) {
        for (OutputStream sink : sinks) {
          try {
            sink.write(raw.getBytes(ISO_8859_1));
            sink.flush();
          } catch (IOException ignored) {
            // A log on a full disk must not hold up the program.
          }
        }
      }
    };
  }

  private String maskRaw(String raw) {
    // A highlighted part of a value hides it, until a reader of the log drops the colours.
    String plain = COLOUR.matcher(raw).replaceAll("");
    if (plain.length() < raw.length() && values.stream().anyMatch(plain::contains)) {
      raw = plain;
    }
    for (String value : values) {
      raw = raw.replace(value, MASK);
    }
    return raw;
  }

  private int startOfPartialValue(String raw) {
    int longest = values.isEmpty() ? 0 : values.get(0).length();
    for (int start = Math.max(0, raw.length() - longest); start < raw.length(); start++) {
      for (String value : values) {
        if (value.regionMatches(0, raw, start, raw.length() - start)) {
          return start;
        }
      }
    }
    return raw.length();
  }
}
