package dev.agentlaunchpad.board.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * Tells a {@code taskboard} that an agent starts which values to mask, without giving them away.
 * That process may not have the secrets' own variables, which clients hold back from MCP servers.
 */
public final class SecretDigests {
  /** Holds words that {@link #of} has made. */
  public static final String VARIABLE = "TASKBOARD_MASKED";

  private SecretDigests() {}

  public static String of(String secret) {
    return secret.length() + ":" + UUID.nameUUIDFromBytes(secret.getBytes(UTF_8));
  }

  /** What masks the secrets that these words stand for, the longest first. */
  public static UnaryOperator<String> mask(String words) {
    Set<String> digests = Set.copyOf(List.of(words.split(" ")));
    List<Integer> lengths =
        digests.stream()
            .filter(word -> word.matches("[1-9]\\d{0,5}:.+"))
            .map(word -> Integer.valueOf(word.substring(0, word.indexOf(':'))))
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
    return text -> {
      StringBuilder masked = new StringBuilder(text);
      for (int length : lengths) {
        for (int i = 0; i + length <= masked.length(); i++) {
          if (digests.contains(of(masked.substring(i, i + length)))) {
            masked.replace(i, i + length, "***");
          }
        }
      }
      return masked.toString();
    };
  }
}
