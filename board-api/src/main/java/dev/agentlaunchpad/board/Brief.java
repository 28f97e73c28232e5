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

  /** What the task's dependencies delivered. */
  List<Dependency> dependencies();

  /** The latest releases, failures, expiries, rejections, holds and recoveries, oldest first. */
  List<Note> earlierAttempts();

  /** The latest comments, oldest first. */
  List<Note> comments();

  /** Whether anything was cut or left out. The task and its history have it in full. */
  boolean isTruncated();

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
