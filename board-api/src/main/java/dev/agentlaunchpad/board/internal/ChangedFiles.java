package dev.agentlaunchpad.board.internal;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.Diff.ChangedFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Diff}. */
public record ChangedFiles(
    @Override List<ChangedFile> files, @Override int totalFiles, @Override boolean isLastCommitOnly)
    implements Diff {
  public record Entry(
      @Override String path,
      @Override @Nullable String renamedFrom,
      @Override String oldMode,
      @Override String newMode,
      @Override boolean isBinary,
      @Override int added,
      @Override int removed,
      @Override String patch,
      @Override boolean isTruncated)
      implements ChangedFile {}
}
