package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Reads the names in git's index, as gitformat-index(5) describes it, without running git. */
public final class GitIndex {
  private static final int STAT_BYTES = 40;
  private static final int EXTENDED = 0x4000;

  private GitIndex() {}

  /** Whether the work tree tracks a file under this folder. */
  static boolean tracksAnyIn(GitFolders tree, Path folder) throws IOException {
    return tracksPrefix(tree, folder, "/");
  }

  /** Whether the work tree tracks this file or folder, or one whose name only goes on from it. */
  public static boolean tracks(GitFolders tree, Path path) throws IOException {
    return tracksPrefix(tree, path, "");
  }

  /** Names are sorted, so it stops early. */
  private static boolean tracksPrefix(GitFolders tree, Path path, String suffix)
      throws IOException {
    Path index = tree.own().resolve("index");
    if (!Files.exists(index)) {
      return false;
    }
    String relative = tree.top().relativize(path).toString().replace(File.separatorChar, '/');
    // One character for each byte, so that text compares as git's names do.
    String prefix = new String((relative + suffix).getBytes(UTF_8), ISO_8859_1);
    int hashBytes = usesSha256(tree) ? 32 : 20;
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(index)))) {
      in.skipNBytes("DIRC".length());
      boolean compressed = in.readInt() == 4;
      StringBuilder name = new StringBuilder();
      for (int left = in.readInt(); left > 0 && name.toString().compareTo(prefix) < 0; left--) {
        in.skipNBytes(STAT_BYTES + hashBytes);
        int flagBytes = (in.readShort() & EXTENDED) == 0 ? 2 : 4;
        in.skipNBytes(flagBytes - 2);
        name.setLength(compressed ? Math.max(0, name.length() - readNumber(in)) : 0);
        for (int c; (c = in.readUnsignedByte()) != 0; ) {
          name.append((char) c);
        }
        if (!compressed) {
          in.skipNBytes(7 - (STAT_BYTES + hashBytes + flagBytes + name.length()) % 8);
        }
      }
      return name.toString().startsWith(prefix);
    }
  }

  /** How many bytes of the name before are not part of the next. */
  private static int readNumber(DataInputStream in) throws IOException {
    int number = -1;
    int piece;
    do {
      piece = in.readUnsignedByte();
      number = ((number + 1) << 7) | (piece & 0x7F);
    } while (piece > 0x7F);
    return number;
  }

  private static boolean usesSha256(GitFolders tree) throws IOException {
    String config = Files.readString(tree.common().resolve("config"), ISO_8859_1);
    return config.toLowerCase(Locale.ROOT).contains("objectformat = sha256");
  }
}
