package dev.agentlaunchpad.board.impl.internal.store;

import okio.Buffer;
import okio.ByteString;

/**
 * The start of the state file and the bytes before the end of its commits. While both stand where
 * they were, the file is the same journal and has at most grown.
 */
record JournalSignature(ByteString head, ByteString tail) {
  static final int BYTES = 80;
  static final JournalSignature NONE = new JournalSignature(ByteString.EMPTY, ByteString.EMPTY);

  /** The signature once this line is appended, found without reading the file. */
  JournalSignature after(Buffer line) {
    byte[] last = new byte[(int) Math.min(BYTES, line.size())];
    for (int i = 0; i < last.length; i++) {
      last[i] = line.getByte(line.size() - last.length + i);
    }
    return new JournalSignature(head, ByteString.of(last));
  }
}
