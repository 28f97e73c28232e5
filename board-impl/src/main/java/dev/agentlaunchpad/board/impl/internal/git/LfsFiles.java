package dev.agentlaunchpad.board.impl.internal.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import okio.ByteString;
import okio.HashingSource;
import okio.Okio;

/**
 * Git LFS without its filter. Git stores a short pointer in place of such a file, so with filters
 * off it takes an untouched file for modified whenever it has to read it.
 */
final class LfsFiles {
  private LfsFiles() {}

  /** Whether the blob with this hash is the pointer to the file's present content. */
  static boolean isUnchanged(Path top, String path, String blobHash) {
    try {
      Path file = top.resolve(path);
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        return false;
      }
      String pointer = pointerTo(file);
      ByteString blob = ByteString.encodeUtf8("blob " + pointer.length() + "\0" + pointer);
      return blobHash.equals((blobHash.length() == 40 ? blob.sha1() : blob.sha256()).hex());
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  private static String pointerTo(Path file) throws IOException {
    try (HashingSource hashing = HashingSource.sha256(Okio.source(file.toFile()))) {
      long size = Okio.buffer(hashing).readAll(Okio.blackhole());
      return "version https://git-lfs.github.com/spec/v1\n"
          + ("oid sha256:" + hashing.hash().hex() + "\n")
          + ("size " + size + "\n");
    }
  }
}
