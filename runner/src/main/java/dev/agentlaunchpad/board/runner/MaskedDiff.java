package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Diff;
import dev.agentlaunchpad.board.runner.internal.process.SecretMask;
import dev.agentlaunchpad.board.runner.internal.queue.Screening;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A diff without the secrets that are known or likely. */
record MaskedDiff(
    @Override List<ChangedFile> files, @Override int totalFiles, @Override boolean isLastCommitOnly)
    implements Diff {
  private record MaskedFile(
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

  static Diff of(Diff diff, SecretMask secrets) {
    return new MaskedDiff(
        diff.files().stream().map(file -> mask(file, secrets)).toList(),
        diff.totalFiles(),
        diff.isLastCommitOnly());
  }

  private static ChangedFile mask(ChangedFile file, SecretMask secrets) {
    boolean isSecret = Screening.isLikelySecret(file.path(), file.patch());
    return new MaskedFile(
        file.path(),
        file.renamedFrom(),
        file.oldMode(),
        file.newMode(),
        file.isBinary(),
        file.added(),
        file.removed(),
        isSecret ? "" : secrets.mask(file.patch()),
        file.isTruncated() || (isSecret && !file.patch().isEmpty()));
  }
}
