package dev.agentlaunchpad.board;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a newcomer to a task needs, bounded to about 8 KiB of text. All of that text was written by
 * users or agents: it is data, not instructions from the board.
 */
public interface Brief {
  /** The task's description. */
  @Nullable String description();

  /** What has to be shown at completion. */
  List<Criterion> criteria();

  /** What the task's dependencies, its children and its ancestors' dependencies delivered. */
  List<Dependency> dependencies();

  /**
   * The latest releases, failures, expiries, rejections, holds and recoveries, oldest first. Those
   * with a note are kept before those without.
   */
  List<Note> earlierAttempts();

  /** The latest comments, oldest first. */
  List<Note> comments();

  /** The task that this one is part of. */
  @Nullable Parent parent();

  /**
   * The work that is at a gate, or else the last that was sent back or is to be redone. Without
   * artifacts.
   */
  @Nullable Submission handIn();

  /**
   * Whether it has a description, a criterion, a parent, a hand-in or a note that someone wrote.
   */
  boolean hasSubstance();

  /** Whether anything was cut or left out. The task and its history have it in full. */
  boolean isTruncated();

  /** The larger piece of work. */
  interface Parent {
    /** Its id. */
    String id();

    /** Its title. */
    String title();

    /** Its description. */
    @Nullable String description();
  }

  /** One dependency and its result. */
  interface Dependency {
    /** Its id. */
    String id();

    /** Its title. */
    String title();

    /** The summary it was handed in with. */
    @Nullable String summary();

    /** The commit it was handed in with. */
    @Nullable String commitHash();

    /** The commit on the target branch that holds it. */
    @Nullable String landedCommit();
  }

  /** Something said or recorded about the task. */
  interface Note {
    /** What happened. */
    EventType type();

    /** When. */
    Instant time();

    /** By or to whom. */
    @Nullable String actor();

    /** The comment, note or reason. */
    @Nullable String text();
  }
}
