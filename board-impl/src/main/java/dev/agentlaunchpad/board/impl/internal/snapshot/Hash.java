package dev.agentlaunchpad.board.impl.internal.snapshot;

import java.util.Collection;
import okio.Buffer;
import okio.ByteString;

/** A SHA-256 over a sequence of parts, each of which shows where it ends. */
final class Hash {
  private final Buffer parts = new Buffer();

  Hash add(char mark) {
    parts.writeByte(mark);
    return this;
  }

  Hash add(ByteString hash) {
    parts.write(hash);
    return this;
  }

  Hash add(String text) {
    return add(ByteString.encodeUtf8(text).sha256());
  }

  /** Adds hashes whose order means nothing. */
  Hash addSorted(Collection<ByteString> hashes) {
    parts.writeInt(hashes.size());
    hashes.stream().sorted().forEachOrdered(parts::write);
    return this;
  }

  ByteString finish() {
    ByteString hash = parts.sha256();
    parts.clear();
    return hash;
  }
}
