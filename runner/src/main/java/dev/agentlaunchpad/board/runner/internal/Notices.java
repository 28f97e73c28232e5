package dev.agentlaunchpad.board.runner.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.internal.PlainText;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the listener what happens, one notice at a time. */
public final class Notices {
  private static final int LONGEST = 300;
  private static final int REMEMBERED = 1000;

  private Consumer<Notice> listener;
  private final Clock clock;
  private final Set<String> warned = new HashSet<>();

  private record Said(
      @Override Instant time,
      @Override Notice.Kind kind,
      @Override @Nullable String agentId,
      @Override @Nullable String taskId,
      @Override @Nullable Task task,
      @Override @Nullable String reason,
      @Override String message)
      implements Notice {}

  public Notices(Consumer<Notice> listener, Clock clock) {
    this.listener = listener;
    this.clock = clock;
  }

  public synchronized void addListener(Consumer<Notice> another) {
    listener = another.andThen(listener);
  }

  /** Tells that a lease has begun or ended, and left the task like this. */
  public void tell(Notice.Kind kind, String agentId, Task task, @Nullable String reason) {
    String message = (headline(kind, task) + " " + gist(requireNonNullElse(reason, ""))).strip();
    deliver(new Said(clock.instant(), kind, agentId, task.id(), task, reason, message));
  }

  public void say(
      Notice.Kind kind, @Nullable String agentId, @Nullable String taskId, String message) {
    deliver(new Said(clock.instant(), kind, agentId, taskId, null, null, message));
  }

  /** Tells that the target has failed the setup or the check, with this output. */
  public void tellOfTarget(String failure) {
    deliver(
        new Said(clock.instant(), Notice.Kind.FAILED, null, null, null, failure, gist(failure)));
  }

  private synchronized void deliver(Notice notice) {
    try {
      listener.accept(notice);
    } catch (RuntimeException e) {
      System.getLogger(Notices.class.getName())
          .log(System.Logger.Level.WARNING, notice.message(), e);
    }
  }

  private static String headline(Notice.Kind kind, Task task) {
    Gate gate = task.gate();
    String place = gate == null ? Wire.word(task.status()) : "at the gate " + Wire.word(gate);
    String moved = task.id() + "; it is now " + place + ".";
    String named = task.id() + "  " + task.title();
    return switch (kind) {
      case CLAIMED -> "Claimed " + named;
      case CHECKING -> "Checking " + named;
      case REVIEWING -> "Reviewing " + named;
      case LANDING -> "Landing " + named;
      case HANDED_IN -> "Completed " + moved;
      case PASSED -> "Passed " + moved;
      case LANDED -> "Landed " + task.id() + ".";
      case REJECTED -> "Rejected " + moved;
      case FAILED -> "Failed " + (task.status() == Status.FAILED ? task.id() + "." : moved);
      case BLOCKED -> "Blocked " + task.id() + ".";
      case RELEASED -> "Released " + moved;
      case SETTLED -> "Its program settled " + moved;
      case LOST ->
          task.status() == Status.BLOCKED
              ? "Stopped " + moved
              : "Lost the lease on " + task.id() + ".";
      case ACTED, READY, FILED, PAUSED, PERMISSIONS, RETIRED, WAITING, WARNING, STOPPING ->
          task.id() + ":";
    };
  }

  public void say(Notice.Kind kind, String message) {
    say(kind, null, null, message);
  }

  /** For a trouble that is met again at every look. */
  public void warnOnce(String message) {
    if (isNew(message)) {
      say(Notice.Kind.WARNING, message);
    }
  }

  /** Whether this has not come up lately. */
  public synchronized boolean isNew(String topic) {
    if (warned.size() == REMEMBERED) {
      warned.clear();
    }
    return warned.add(topic);
  }

  /**
   * The gist of a note: its first line, and what the output after it names as failed, or else the
   * last line of that.
   */
  public static String gist(String note) {
    List<String> lines = note.strip().lines().map(PlainText::of).toList();
    if (lines.size() < 2) {
      return Wire.clip(String.join("", lines), LONGEST);
    }
    List<String> named = FailureLines.of(lines.subList(1, lines.size()), 2);
    String detail = named.isEmpty() ? lines.get(lines.size() - 1) : String.join("; ", named);
    return Wire.clip(lines.get(0) + " " + detail.strip(), LONGEST);
  }

  /** The first of some names, for a sentence. */
  public static String some(Collection<String> names) {
    int most = 20;
    return names.stream().limit(most).map(Names::oneLine).collect(joining(", "))
        + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }

  /** As in "1h30m" or "0.5s". */
  public static String duration(Duration duration) {
    return duration.toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
