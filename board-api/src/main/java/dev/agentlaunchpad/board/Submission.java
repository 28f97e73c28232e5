package dev.agentlaunchpad.board;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work that was handed in. */
public interface Submission {
  /** Who did the work and earns its shares. */
  String agentId();

  /** When it was handed in. */
  Instant submittedAt();

  /** The commit, if one was named. */
  @Nullable String commitHash();

  /** What was done, if that was said. */
  @Nullable String summary();

  /** The evidence, in the order given. */
  List<Evidence> evidence();

  /** The files named, as they were when handed in. */
  List<Artifact> artifacts();

  /** Who approved it; null before approval and for a task without review. */
  @Nullable String approvedBy();

  /** Whether it was handed in without a commit because an earlier task had covered it. */
  boolean isAlreadyDone();

  /** The gates that it has passed, in order. */
  List<Pass> receipt();

  /** The commit on the target branch that holds it, if it has landed and that was said. */
  @Nullable String landedCommit();

  /** One gate passed. */
  interface Pass {
    /** Which. */
    Gate gate();

    /** Who passed the work. */
    String agentId();

    /** When. */
    Instant time();

    /** What they said. */
    @Nullable String note();
  }

  /** A reference to a file. The board keeps no bytes. */
  interface Artifact {
    /** The path: relative to the board's project folder if it lies inside, otherwise absolute. */
    String path();

    /** The size in bytes. */
    long size();

    /** The SHA-256 of the content, in hexadecimal. */
    String sha256();
  }
}
