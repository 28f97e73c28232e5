package dev.agentlaunchpad.board.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.internal.LruCache;
import dev.agentlaunchpad.board.internal.Wire;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import okio.ByteString;

/**
 * The browsers that are signed in. So that they outlive a restart, the board keeps each one's
 * token, encrypted with the random key that is its cookie. Neither half tells the token without the
 * other.
 */
final class Sessions {
  private static final int MOST = 1_000;
  private static final int KEY_BYTES = 32;
  private static final Duration LIFE = Duration.ofDays(30);
  private static final Pattern KEY = Pattern.compile("[0-9a-f]{64}");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Board board;
  private final SideTable stored;

  /** This cache serves while the store is away, and is all that a read-only board has. */
  private final Map<String, Session> known = LruCache.of(MOST);

  private record Session(Instant end, ByteString sealedToken) {
    static Session parse(String text) {
      String[] parts = text.split(" ", 2);
      return new Session(Instant.parse(parts[0]), ByteString.decodeHex(parts[1]));
    }

    String text() {
      return Wire.time(end) + " " + sealedToken.hex();
    }
  }

  Sessions(Board board) {
    this.board = board;
    this.stored = board.sideTable("web-sessions");
  }

  /** Returns the key of a new session. */
  String begin(String token) {
    byte[] bytes = new byte[KEY_BYTES];
    RANDOM.nextBytes(bytes);
    String key = ByteString.of(bytes).hex();
    ByteString sealed = crypt(Cipher.ENCRYPT_MODE, key, ByteString.encodeUtf8(token));
    Session session = new Session(Instant.now().plus(LIFE), sealed);
    if (!board.isReadOnly()) {
      stored.entries().entrySet().stream()
          .sorted(Map.Entry.<String, String>comparingByValue().reversed())
          .skip(MOST - 1)
          .forEach(oldest -> forget(oldest.getKey()));
      stored.update(idOf(key), none -> Optional.of(session.text()));
    }
    known.put(idOf(key), session);
    return key;
  }

  Optional<String> tokenOf(String key) {
    if (!KEY.matcher(key).matches()) {
      return Optional.empty();
    }
    String id = idOf(key);
    return Optional.ofNullable(known.get(id))
        .or(() -> load(id))
        .filter(session -> session.end().isAfter(Instant.now()))
        .map(session -> crypt(Cipher.DECRYPT_MODE, key, session.sealedToken()).string(UTF_8));
  }

  void end(String key) {
    forget(idOf(key));
  }

  private synchronized Optional<Session> load(String id) {
    Optional<Session> session = stored.get(id).map(Session::parse);
    session.ifPresent(found -> known.put(id, found));
    return session;
  }

  private synchronized void forget(String id) {
    if (!board.isReadOnly()) {
      stored.update(id, unused -> Optional.empty());
    }
    known.remove(id);
  }

  private static String idOf(String key) {
    return ByteString.encodeUtf8(key).sha256().hex();
  }

  /** A key encrypts only one text, so the nonce can be fixed. */
  private static ByteString crypt(int mode, String key, ByteString text) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode,
          new SecretKeySpec(ByteString.decodeHex(key).toByteArray(), "AES"),
          new GCMParameterSpec(128, new byte[12]));
      return ByteString.of(cipher.doFinal(text.toByteArray()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("A stored sign-in is damaged", e);
    }
  }
}
