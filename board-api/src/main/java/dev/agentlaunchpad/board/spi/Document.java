package dev.agentlaunchpad.board.spi;

import java.util.List;

/** An immutable JSON object under a key. A store may keep and return the instance it was given. */
public interface Document {
  /** A document as a store reads it back. It need not carry its index keys. */
  static Document of(String key, String json) {
    record Read(String key, String json) implements Document {
      @Override
      public List<String> indexKeys() {
        return List.of();
      }
    }
    return new Read(key, json);
  }

  /** The key. Its first word names the kind of document, such as {@code task} or {@code event}. */
  String key();

  /** The JSON text, on one line and with no control characters. */
  String json();

  /** The index keys that lead to this document. No other document has any of them. */
  List<String> indexKeys();
}
