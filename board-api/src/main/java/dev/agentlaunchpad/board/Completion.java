package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work to hand in. */
public final class Completion {
  private final @Nullable String summary;
  private final @Nullable String commitHash;
  private final List<Evidence> evidence;
  private final List<String> artifacts;
  private final List<String> allowedRoots;
  private final boolean alreadyDone;

  private Completion(Builder builder) {
    summary = builder.summary;
    commitHash = builder.commitHash;
    evidence = builder.evidence;
    artifacts = builder.artifacts;
    allowedRoots = builder.allowedRoots;
    alreadyDone = builder.alreadyDone;
  }

  /** A completion with at most a summary. */
  public static Completion of(@Nullable String summary) {
    return builder().summary(summary).build();
  }

  /** Starts with nothing. */
  public static Builder builder() {
    return new Builder();
  }

  /** What was done. It reaches the briefs of dependent tasks; {@link Worker#complete} needs one. */
  public @Nullable String summary() {
    return summary;
  }

  /** The commit that holds the work: 40 or 64 lowercase hexadecimal digits. */
  public @Nullable String commitHash() {
    return commitHash;
  }

  /** Up to 64 entries, with at least one for each of the task's criteria. */
  public List<Evidence> evidence() {
    return evidence;
  }

  /** Up to 64 files. A relative path starts at the task's work tree, or else the project folder. */
  public List<String> artifacts() {
    return artifacts;
  }

  /** Folders that narrow the board's allowed roots for this call; empty for no narrowing. */
  public List<String> allowedRoots() {
    return allowedRoots;
  }

  /**
   * Whether an earlier task has covered the work. With no commit, it then gets a review in place of
   * the gates that need one.
   */
  public boolean isAlreadyDone() {
    return alreadyDone;
  }

  @Override
  public String toString() {
    return Wire.describe(
        "Completion",
        "summary",
        summary,
        "commitHash",
        commitHash,
        "evidence",
        evidence,
        "artifacts",
        artifacts,
        "allowedRoots",
        allowedRoots,
        "alreadyDone",
        alreadyDone);
  }

  /** Builds a {@link Completion}. */
  public static final class Builder {
    private @Nullable String summary;
    private @Nullable String commitHash;
    private List<Evidence> evidence = List.of();
    private List<String> artifacts = List.of();
    private List<String> allowedRoots = List.of();
    private boolean alreadyDone;

    private Builder() {}

    /** Sets {@link Completion#summary}. */
    public Builder summary(@Nullable String summary) {
      this.summary = Checks.optionalText("summary", summary);
      return this;
    }

    /** Sets {@link Completion#commitHash}. */
    public Builder commitHash(@Nullable String commitHash) {
      this.commitHash = commitHash == null ? null : Checks.commitHash("commit_hash", commitHash);
      return this;
    }

    /** Sets {@link Completion#evidence}. */
    public Builder evidence(Collection<Evidence> evidence) {
      this.evidence = List.copyOf(Checks.size("evidence", evidence, Limits.EVIDENCE_ENTRIES));
      return this;
    }

    /** Sets {@link Completion#artifacts}. */
    public Builder artifacts(Collection<String> paths) {
      this.artifacts =
          Checks.paths("artifacts", Checks.size("artifacts", paths, Limits.EVIDENCE_ENTRIES));
      return this;
    }

    /** Sets {@link Completion#allowedRoots}. */
    public Builder allowedRoots(Collection<String> allowedRoots) {
      this.allowedRoots = Checks.paths("allowed_roots", allowedRoots);
      return this;
    }

    /** Sets {@link Completion#isAlreadyDone}. */
    public Builder alreadyDone(boolean alreadyDone) {
      this.alreadyDone = alreadyDone;
      return this;
    }

    /** The completion. */
    public Completion build() {
      return new Completion(this);
    }
  }
}
