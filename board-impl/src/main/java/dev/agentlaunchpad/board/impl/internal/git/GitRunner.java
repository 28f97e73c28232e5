package dev.agentlaunchpad.board.impl.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.internal.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs one git command within a time limit and an output limit. */
record GitRunner(String program, Duration timeLimit, int outputBytes) {
  /** Settings by which a repository could run a command or have a change overlooked. */
  private static final List<String> OVERRIDES =
      List.of(
          "core.fsmonitor=",
          "core.hooksPath=/dev/null",
          "core.untrackedCache=false",
          "core.trustctime=true",
          "core.checkStat=default");

  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "LC_ALL", "C",
          "GIT_OPTIONAL_LOCKS", "0",
          "GIT_NO_REPLACE_OBJECTS", "1",
          "GIT_TERMINAL_PROMPT", "0",
          "GIT_NO_LAZY_FETCH", "1",
          // An older git ignores the line above, and is left with no way to fetch.
          "GIT_ALLOW_PROTOCOL", "none");

  /** What git said. {@code cut} means that it was stopped at the output limit. */
  record Answer(Path folder, int status, String output, String errors, boolean cut) {
    /** The whole output of a command that has to succeed. */
    String text() {
      if (cut) {
        throw failure(folder, "its answer is too long", null);
      }
      if (status != 0) {
        String said = Wire.clip(errors.strip().replaceAll("\\s+", " "), 400);
        throw failure(folder, said.isEmpty() ? "it ended with status " + status : said, null);
      }
      return output;
    }

    /** As {@link #text}, for the commands that say "there is none" with status 1. */
    Optional<String> textIfAny() {
      return status == 1 && !cut ? Optional.empty() : Optional.of(text());
    }
  }

  Answer run(Path folder, List<String> arguments) {
    long deadline = System.nanoTime() + timeLimit.toNanos();
    Process process = start(folder, arguments);
    try {
      process.getOutputStream().close();
      Future<byte[]> errors = collect(process.getErrorStream(), /* discardRest= */ true);
      byte[] output =
          collect(process.getInputStream(), /* discardRest= */ false)
              .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      String text = new String(output, UTF_8);
      if (output.length == outputBytes) {
        return new Answer(folder, 0, text, "", true);
      }
      byte[] said = errors.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        throw new TimeoutException();
      }
      return new Answer(folder, process.exitValue(), text, new String(said, UTF_8), false);
    } catch (TimeoutException e) {
      throw failure(folder, "no answer within " + Wire.seconds(timeLimit) + " seconds", e);
    } catch (IOException | ExecutionException e) {
      throw failure(folder, String.valueOf(e.getMessage()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(folder, "the call was interrupted", e);
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  static BoardException failure(Path folder, String cause, @Nullable Throwable thrown) {
    return new BoardException(
        ErrorCode.GIT_ERROR,
        "git could not check " + folder + " (" + cause + "). Put that right and try again.",
        thrown);
  }

  private Process start(Path folder, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(program, "--no-pager", "-C", folder.toString()));
    OVERRIDES.forEach(setting -> Collections.addAll(command, "-c", setting));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    // A board started from a git hook inherits GIT_DIR and the like, which name another repository.
    // GIT_CONFIG_* are the operator's settings, such as safe.directory; the overrides win over
    // them.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("GIT_") && !name.startsWith("GIT_CONFIG_"));
    builder.environment().putAll(ENVIRONMENT);
    try {
      return builder.start();
    } catch (IOException e) {
      throw failure(folder, "it could not be started; is git installed and on the PATH?", e);
    }
  }

  /** Reads on a thread of its own, because a read from a pipe has no time limit. */
  private Future<byte[]> collect(InputStream stream, boolean discardRest) {
    FutureTask<byte[]> reading =
        new FutureTask<>(
            () -> {
              try (stream) {
                byte[] start = stream.readNBytes(outputBytes);
                if (discardRest) {
                  stream.transferTo(OutputStream.nullOutputStream());
                }
                return start;
              }
            });
    Thread thread = new Thread(reading, "taskboard-git");
    thread.setDaemon(true);
    thread.start();
    return reading;
  }
}
