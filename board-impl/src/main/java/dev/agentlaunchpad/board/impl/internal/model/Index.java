package dev.agentlaunchpad.board.impl.internal.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.internal.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table of indexes. An index key is the index's name, the words that its comment lists, and
 * then the id of the task or the number of the event. A hidden task is in no index.
 */
public enum Index {
  /** Open tasks that wait for no other: assignee, capabilities, rank. */
  READY("ready", 1),
  /** The other open tasks, keyed alike. */
  WAITING("waiting", 1),
  /** Leased tasks: expiry. */
  LEASES("lease", 1),
  /** Leased tasks: holder. */
  HOLDER("holder", 1),
  IN_REVIEW("review", 1),
  /** Blocked, failed and expired tasks. */
  HALTED("halted", 1),
  /** Tasks: each of their dependencies. */
  DEPENDENTS("needs", 1),
  /** Tasks: their dedupe key. */
  DEDUPE("dedupe", 1),
  UNFINISHED("unfinished", 2),
  /** Submitted and cancelled tasks: when they last changed. */
  FINISHED("finished", 2),
  CANCELLED("cancelled", 2),
  /** Tasks: who added them. */
  CREATOR("creator", 2),
  /** Tasks: their parent. */
  CHILDREN("child", 2),
  /** Tasks in review: their gate, rank. */
  AT_GATE("gate", 2),
  /** Tasks whose work is to land and so holds paths. */
  TO_LAND("landing", 2),

  /** Tasks: the one that they redo or revert. */
  FOLLOW_UPS("follows", 3),
  /** Events: their task. */
  HISTORY("history", 1),
  /** Comments: their task. */
  COMMENTS("comment", 1),
  /** Events that tell of an earlier attempt: their task. */
  ATTEMPTS("setback", 1);

  private static final Index[] ALL = values();

  private final String prefix;

  /** The first format that has this index. */
  private final int since;

  Index(String name, int since) {
    this.prefix = name + " ";
    this.since = since;
  }

  /** Whether a board of this format has the index that this key is of. */
  public static boolean isKeptIn(int format, String key) {
    return Stream.of(ALL).anyMatch(index -> index.since <= format && key.startsWith(index.prefix));
  }

  /** What all of its keys start with. */
  public String prefix() {
    return prefix;
  }

  /** What its keys with this first word start with. */
  public String under(String word) {
    return prefix + Keys.escape(word) + " ";
  }

  /** The lowest of its keys whose first word is this time or a later one. */
  public String from(Instant time) {
    return under(Keys.number(time.toEpochMilli()));
  }

  /**
   * The part of {@link #READY} or {@link #WAITING} that is reserved for this agent, or for none.
   */
  public String reservedFor(@Nullable String assignee) {
    return under(requireNonNullElse(assignee, ""));
  }

  /** The tasks of {@link #READY} or {@link #WAITING} that fit the same agents as this one. */
  public String partition(TaskRecord task) {
    List<String> capabilities = task.spec().capabilities();
    return reservedFor(task.assignee())
        + (capabilities.isEmpty() ? "" : Keys.hash(capabilities))
        + " ";
  }

  /** The tasks under which {@link #DEPENDENTS} lists this one. */
  public static List<String> dependenciesOf(TaskRecord task) {
    return task.isHidden() ? List.of() : task.spec().dependsOn();
  }

  /** The task's index keys, with those in {@link #DEPENDENTS} for just these dependencies. */
  public static List<String> keysOf(TaskRecord task, List<String> dependencies) {
    List<String> keys = new ArrayList<>();
    if (task.isHidden()) {
      return keys;
    }
    switch (task.status()) {
      case OPEN ->
          keys.add(
              (task.isWaiting() ? WAITING : READY).partition(task) + Keys.rank(task.spec()) + " ");
      case IN_REVIEW -> {
        keys.add(IN_REVIEW.prefix);
        keys.add(
            AT_GATE.under(Wire.word(requireNonNull(task.gate()))) + Keys.rank(task.spec()) + " ");
        if (task.isToLand() && !task.spec().paths().isEmpty()) {
          keys.add(TO_LAND.prefix);
        }
      }
      case BLOCKED, FAILED, EXPIRED -> keys.add(HALTED.prefix);
      case CANCELLED -> keys.add(CANCELLED.prefix);
      case CLAIMED, SUBMITTED -> {}
    }
    keys.add(task.status().isFinal() ? FINISHED.from(task.updatedAt()) : UNFINISHED.prefix);
    State.Claimed lease = task.lease();
    if (lease != null) {
      keys.add(LEASES.from(lease.expiresAt()));
      keys.add(HOLDER.under(lease.agentId()));
    }
    for (String dependency : dependencies) {
      keys.add(DEPENDENTS.under(dependency));
    }
    DEDUPE.addUnder(task.spec().dedupeKey(), keys);
    CHILDREN.addUnder(task.spec().parent(), keys);
    FOLLOW_UPS.addUnder(
        task.spec().reverts() != null ? task.spec().reverts() : task.spec().redoes(), keys);
    CREATOR.addUnder(task.origin().createdBy(), keys);
    return ending(keys, Keys.escape(task.id()));
  }

  static List<String> keysOf(EventRecord event) {
    List<String> keys = new ArrayList<>();
    HISTORY.addUnder(event.taskId(), keys);
    if (event.type() == EventType.COMMENTED) {
      COMMENTS.addUnder(event.taskId(), keys);
    }
    if (tellsOfAnAttempt(event)) {
      ATTEMPTS.addUnder(event.taskId(), keys);
    }
    return ending(keys, Keys.number(event.sequence()));
  }

  /** A gate that is let go says nothing of the work. */
  private static boolean tellsOfAnAttempt(EventRecord event) {
    return switch (event.type()) {
      case RELEASED, EXPIRED, REVOKED -> event.gate() == null;
      case FAILED, REJECTED, BLOCKED, UNBLOCKED, RECOVERED, REDONE -> true;
      default -> event.submission() != null;
    };
  }

  private void addUnder(@Nullable String word, List<String> keys) {
    if (word != null) {
      keys.add(under(word));
    }
  }

  private static List<String> ending(List<String> keys, String last) {
    for (int i = 0; i < keys.size(); i++) {
      keys.set(i, keys.get(i) + last);
    }
    return keys;
  }
}
