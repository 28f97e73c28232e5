package dev.agentlaunchpad.board.runner.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.agentlaunchpad.board.internal.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A shell that runs one short command after another. That costs half as much as starting each from
 * Java, and a command that is under way when we are killed runs to its end.
 */
public final class CommandShell implements AutoCloseable {
  private final Process shell;
  private final BufferedReader statuses;

  /** The mark is an argument, since macOS shows a process's arguments but not its variables. */
  CommandShell(Map<String, String> variables, String mark) throws IOException {
    shell =
        new Launch(List.of(Launch.SHELL, "-s", mark), Path.of("/"), variables)
            .builder()
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    statuses = shell.inputReader(UTF_8);
  }

  /**
   * Runs these words with more variables, writes their output to two files and gives the status.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The timer has no result.
  public int run(
      Map<String, String> variables,
      List<String> words,
      @Nullable Path in,
      Path out,
      Path err,
      Duration limit)
      throws IOException {
    // The braces make a line that a kill has cut short a syntax error, and not another command.
    StringBuilder line = new StringBuilder("{ ");
    variables.forEach((name, value) -> line.append(name).append('=').append(quoted(value)));
    words.forEach(word -> line.append(quoted(word)));
    line.append('<')
        .append(quoted(in == null ? "/dev/null" : in.toString()))
        .append('>')
        .append(quoted(out.toString()))
        .append("2>")
        .append(quoted(err.toString()));
    shell.getOutputStream().write(line.append("; echo $?; }\n").toString().getBytes(UTF_8));
    shell.getOutputStream().flush();
    CompletableFuture<Boolean> timer = new CompletableFuture<>();
    timer
        .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(
            isLate -> {
              if (isLate) {
                shell.descendants().forEach(ProcessHandle::destroy);
              }
            });
    String status = statuses.readLine();
    timer.complete(false);
    if (status == null) {
      throw new IOException("The shell that runs " + words.get(0) + " was killed");
    }
    return Integer.parseInt(status);
  }

  static boolean hasMark(ProcessHandle process, String mark) {
    return Arrays.equals(process.info().arguments().orElse(null), new String[] {"-s", mark});
  }

  boolean isAlive() {
    return shell.isAlive();
  }

  private static String quoted(String word) {
    return Wire.shellWord(word) + " ";
  }

  @Override
  public void close() throws IOException {
    shell.getOutputStream().close();
  }
}
