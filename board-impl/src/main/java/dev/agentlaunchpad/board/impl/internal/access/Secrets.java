package dev.agentlaunchpad.board.impl.internal.access;

import java.security.SecureRandom;
import java.util.Base64;
import okio.ByteString;

/** Random secrets, and the hashes that are stored in their place. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  public static String random() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** A plain SHA-256 is enough, as 256 random bits cannot be guessed. */
  public static String hash(String secret) {
    return ByteString.encodeUtf8(secret).sha256().hex();
  }
}
