package dev.agentlaunchpad.board.runner.internal;

import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import java.time.Duration;
import java.time.Instant;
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

  private final Consumer<Notice> listener;
  private final Set<String> warned = new HashSet<>();

  private record Said(
      @Override Instant time,
      @Override Notice.Kind kind,
      @Override @Nullable String agentId,
      @Override @Nullable String taskId,
      @Override String message)
      implements Notice {}

  public Notices(Consumer<Notice> listener) {
    this.listener = listener;
  }

  public synchronized void say(
      Notice.Kind kind, @Nullable String agentId, @Nullable String taskId, String message) {
    try {
      listener.accept(new Said(Instant.now(), kind, agentId, taskId, message));
    } catch (RuntimeException e) {
      System.getLogger(Notices.class.getName()).log(System.Logger.Level.WARNING, message, e);
    }
  }

  public void say(Notice.Kind kind, String message) {
    say(kind, null, null, message);
  }

  /** For a trouble that is met again at every look. */
  public synchronized void warnOnce(String message) {
    if (warned.size() == REMEMBERED) {
      warned.clear();
    }
    if (warned.add(message)) {
      say(Notice.Kind.WARNING, message);
    }
  }

  /** The gist of a note, whose first line is the cause and whose last ends a program's output. */
  public static String gist(String note) {
    List<String> lines = note.strip().lines().toList();
    return Wire.clip(
        lines.size() < 2 ? note.strip() : lines.get(0) + " " + lines.get(lines.size() - 1).strip(),
        LONGEST);
  }

  /** As in "1h30m" or "0.5s". */
  public static String duration(Duration duration) {
    return duration.toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
