package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a program, from its start until nothing of it is left. */
public final class Child {
  /** What the last line of stderr says if the program could not be started. */
  public static final String NOT_STARTED = "taskboard: the program could not be started";

  /** Waits for a first line, which never comes if we die before the slot has the record. */
  private static final String HOLD_BACK =
      "read -r tb_go || exit; trap 'echo " + NOT_STARTED + " >&2' EXIT; exec \"$@\"";

  private static final long POLL_MILLIS = 25;
  private static final int POLLS_BETWEEN_NOTES = 20;
  private static final long DRAIN_MILLIS = 1500;

  public enum End {
    EXITED,
    TIMED_OUT,
    STOPPED
  }

  /** How it ended. The status counts only if it exited by itself. */
  public record Exit(End end, int status, Duration duration) {}

  /**
   * A program's streams.
   *
   * @param err null to send stderr where stdout goes, in the order of writing
   */
  public record Streams(Input in, OutputStream out, @Nullable OutputStream err) {
    public Streams(String in, OutputStream out, @Nullable OutputStream err) {
      this(Input.of(in), out, err);
    }
  }

  /** Writes a program's stdin, which is closed when this returns. */
  public interface Input {
    void writeTo(OutputStream stdin) throws IOException;

    static Input of(String text) {
      return stdin -> stdin.write(text.getBytes(UTF_8));
    }
  }

  private final Slot slot;
  private final Launch launch;
  private final Streams streams;
  private boolean sparesLeftovers;

  public Child(Slot slot, Launch launch, Streams streams) {
    this.slot = slot;
    this.launch = launch;
    this.streams = streams;
  }

  /** Whether what it leaves running may go on, if it exits by itself. */
  public Child sparingLeftovers(boolean spares) {
    sparesLeftovers = spares;
    return this;
  }

  /** Runs it until it exits, the time is up or it is no longer wanted. */
  public Exit run(Duration limit, BooleanSupplier isWanted)
      throws IOException, InterruptedException {
    String mark = "TASKBOARD_PROGRAM_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    Launch marked = launch.with(mark, "1");
    Process process =
        (Launch.HAS_SHELL ? marked.through(HOLD_BACK, "sh") : marked)
            .builder()
            .redirectErrorStream(streams.err() == null)
            .start();
    ProcessFamily family = ProcessFamily.starting(mark, process.toHandle());
    List<Thread> relays =
        List.of(
            background(() -> relay(process.getInputStream(), streams.out())),
            background(
                () ->
                    relay(
                        process.getErrorStream(),
                        requireNonNullElse(streams.err(), streams.out()))));
    Exit exit = null;
    try {
      slot.started(family);
      background(() -> feed(process, streams.in()));
      exit = await(process, family, limit, isWanted);
      return exit;
    } finally {
      if (!(sparesLeftovers && exit != null && exit.end() == End.EXITED)) {
        family.stop();
      }
      slot.ended();
      for (Thread relay : relays) {
        // Something that is still running may hold the pipe open.
        relay.join(DRAIN_MILLIS);
      }
    }
  }

  private static Exit await(
      Process process, ProcessFamily family, Duration limit, BooleanSupplier isWanted)
      throws InterruptedException {
    long start = System.nanoTime();
    for (int polls = 1; ; polls++) {
      boolean exited = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
      Duration duration = Duration.ofNanos(System.nanoTime() - start);
      if (exited) {
        return new Exit(End.EXITED, process.exitValue(), duration);
      }
      if (!isWanted.getAsBoolean()) {
        return new Exit(End.STOPPED, -1, duration);
      }
      if (duration.compareTo(limit) >= 0) {
        return new Exit(End.TIMED_OUT, -1, duration);
      }
      if (polls % POLLS_BETWEEN_NOTES == 0) {
        family.noteDescendants();
      }
    }
  }

  private static void feed(Process process, Input input) {
    try (OutputStream stdin = process.getOutputStream()) {
      if (Launch.HAS_SHELL) {
        stdin.write('\n');
        stdin.flush();
      }
      input.writeTo(stdin);
    } catch (IOException ignored) {
      // The program is free to leave its input unread.
    }
  }

  private static void relay(InputStream from, OutputStream sink) {
    try (from) {
      from.transferTo(sink);
    } catch (IOException ignored) {
      // The pipe was closed under us; the sink has what came before.
    }
  }

  private static Thread background(Runnable job) {
    Thread thread = new Thread(job, "taskboard-pipe");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
