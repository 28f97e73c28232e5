package dev.agentlaunchpad.board.cli.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.cli.terminal.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import okio.Buffer;

/** One run of the program: its input, the end of its stderr, and the processes under it. */
final class Child implements AutoCloseable {
  private static final int TAIL_BYTES = 2000;
  private static final long GRACE_MILLIS = 3000;
  private static final long POLL_MILLIS = 20;

  private final Process process;
  private final Thread relay;
  private final Buffer tail = new Buffer();
  private final Set<ProcessHandle> family = new LinkedHashSet<>();

  Child(Process process, String input, Output err, Runnable onExit) {
    this.process = process;
    background("taskboard-brief", () -> feed(input));
    relay = background("taskboard-stderr", () -> relay(err));
    var unused = process.onExit().thenRun(onExit);
  }

  boolean isRunning() {
    return process.isAlive();
  }

  int exitStatus() {
    return process.exitValue();
  }

  /** The last of what it wrote on stderr. */
  String stderrTail() throws InterruptedException {
    // Something that it left running may hold the pipe open.
    relay.join(GRACE_MILLIS);
    synchronized (tail) {
      return tail.clone().readUtf8().strip();
    }
  }

  /** Remembers who is under it now: once a parent has ended, its children cannot be found. */
  void noteDescendants() {
    family.removeIf(member -> !member.isAlive());
    family.add(process.toHandle());
    process.descendants().forEach(family::add);
  }

  /** Asks it and its descendants to end, and kills those that do not. */
  void stop() {
    noteDescendants();
    family.forEach(ProcessHandle::destroy);
    for (long waited = 0;
        waited < GRACE_MILLIS && family.stream().anyMatch(ProcessHandle::isAlive);
        waited += POLL_MILLIS) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
    noteDescendants();
    family.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    if (isRunning()) {
      stop();
    }
  }

  private void feed(String input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    } catch (IOException ignored) {
      // The program is free to leave its input unread.
    }
  }

  private void relay(Output err) {
    byte[] chunk = new byte[8192];
    try (InputStream stderr = process.getErrorStream()) {
      for (int length = stderr.read(chunk); length >= 0; length = stderr.read(chunk)) {
        synchronized (tail) {
          tail.write(chunk, 0, length);
          tail.skip(Math.max(0, tail.size() - TAIL_BYTES));
        }
        err.bytes().write(chunk, 0, length);
        err.bytes().flush();
      }
    } catch (IOException ignored) {
      // The pipe was closed under us; the tail holds what came before.
    }
  }

  private static Thread background(String name, Runnable job) {
    Thread thread = new Thread(job, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
