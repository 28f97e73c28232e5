package dev.agentlaunchpad.board.cli.work;

import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Escapes;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Loose;
import dev.agentlaunchpad.board.operations.Payloads;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code work} and {@code run} both give to the programs that they start. */
public final class Programs {
  private Programs() {}

  /** The variables that the command was given. */
  public static Map<String, String> environment(Call call) {
    Map<String, String> variables = new HashMap<>(call.environment().variables());
    // The launcher sets LC_ALL for the JVM's sake, and passes on what it was.
    String locale = System.getProperty("taskboard.locale");
    if (locale != null) {
      variables.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return variables;
  }

  /** The line on a program's stdin. */
  public static String input(NextClaim claim) {
    return Escapes.visible(Json.text(Payloads.claimNext(claim))) + "\n";
  }

  /** A time limit as in 90s or 1h30m, or in seconds; null without the option. */
  public static @Nullable Duration limit(Arguments arguments, Parameter option) {
    return arguments.read(option, Loose::limit);
  }
}
