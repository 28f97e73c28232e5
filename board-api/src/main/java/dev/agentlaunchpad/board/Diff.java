package dev.agentlaunchpad.board;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What handed-in work changes, bounded to 300 files and 400,000 characters of patches. */
public interface Diff {
  /** The first of the changed files, in git's order. */
  List<ChangedFile> files();

  /** How many files are changed. */
  int totalFiles();

  /**
   * Whether this is the named commit alone. The work is on its branch already, and nothing tells
   * which of the commits before it belong to it.
   */
  boolean isLastCommitOnly();

  /** One file that differs. */
  interface ChangedFile {
    /** Its path from the top of the repository. */
    String path();

    /** The path that it had, if it was renamed. */
    @Nullable String renamedFrom();

    /** Git's mode for it before, such as {@code 100755}; {@code 000000} if it is new. */
    default String oldMode() {
      return "100644";
    }

    /** Git's mode for it now; {@code 000000} if it is deleted. */
    default String newMode() {
      return oldMode();
    }

    /** Whether git takes it for binary. It then has no lines and no patch. */
    boolean isBinary();

    /** How many lines it gains. */
    int added();

    /** How many lines it loses. */
    int removed();

    /** Its hunks in unified format, without a file header. At most 60,000 characters. */
    String patch();

    /** Whether some or all of the patch is left out. */
    boolean isTruncated();
  }
}
