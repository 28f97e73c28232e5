package dev.agentlaunchpad.board;

import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A judgement on handed-in work at one gate. Immutable: each method returns a new one. */
public final class Verdict {
  private final boolean approves;
  private final @Nullable String note;
  private final Gate gate;
  private final @Nullable Instant expectedSubmittedAt;
  private final @Nullable String landedCommit;
  private final boolean isSetback;
  private final boolean blocks;

  private Verdict(
      boolean approves,
      @Nullable String note,
      Gate gate,
      @Nullable Instant expectedSubmittedAt,
      @Nullable String landedCommit,
      boolean isSetback,
      boolean blocks) {
    if (landedCommit != null && !(approves && gate == Gate.LAND)) {
      throw Checks.invalid(
          "landed_commit goes only with an approval at the gate land; leave it out.");
    }
    this.approves = approves;
    this.isSetback = isSetback;
    this.blocks = blocks;
    this.note = Checks.optionalText("note", note);
    this.gate = gate;
    this.expectedSubmittedAt = expectedSubmittedAt;
    this.landedCommit =
        landedCommit == null ? null : Checks.commitHash("landed_commit", landedCommit);
  }

  /** Passes the work through this gate. The note goes on its receipt. */
  public static Verdict approve(Gate gate, @Nullable String note) {
    return new Verdict(true, note, gate, null, null, false, false);
  }

  /** Sends the work back from this gate. The note reaches the next brief. */
  public static Verdict reject(Gate gate, @Nullable String note) {
    return new Verdict(false, note, gate, null, null, true, false);
  }

  /** Only for the hand-in of this {@link Submission#submittedAt}; null for whichever is there. */
  public Verdict expecting(@Nullable Instant submittedAt) {
    return new Verdict(approves, note, gate, submittedAt, landedCommit, isSetback, blocks);
  }

  /**
   * With the commit on the target branch that holds the work, for an approval at {@link Gate#LAND}.
   */
  public Verdict landedAs(@Nullable String commitHash) {
    return new Verdict(approves, note, gate, expectedSubmittedAt, commitHash, isSetback, blocks);
  }

  /** A rejection that is not the work's fault, and so is none of the task's setbacks. */
  public Verdict atNoCost() {
    return new Verdict(approves, note, gate, expectedSubmittedAt, landedCommit, false, blocks);
  }

  /**
   * A rejection that also blocks the task, with the note as the reason, before anyone can claim it.
   */
  public Verdict blocking() {
    return new Verdict(
        approves, note, gate, expectedSubmittedAt, landedCommit, isSetback, !approves);
  }

  /** Whether it is a {@link #blocking} rejection. */
  public boolean blocks() {
    return blocks;
  }

  /** Whether it counts among the task's {@linkplain Task#setbacks setbacks}. */
  public boolean isSetback() {
    return isSetback;
  }

  /** Whether the work passes. */
  public boolean approves() {
    return approves;
  }

  /** Why. */
  public @Nullable String note() {
    return note;
  }

  /** The gate that the work has to be at. */
  public Gate gate() {
    return gate;
  }

  /** As given to {@link #expecting}. */
  public @Nullable Instant expectedSubmittedAt() {
    return expectedSubmittedAt;
  }

  /** As given to {@link #landedAs}. */
  public @Nullable String landedCommit() {
    return landedCommit;
  }

  @Override
  public String toString() {
    return (approves ? "approve at " : "reject at ")
        + Wire.word(gate)
        + (note == null ? "" : ": " + note);
  }
}
