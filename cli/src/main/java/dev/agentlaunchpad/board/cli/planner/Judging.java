package dev.agentlaunchpad.board.cli.planner;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.cli.command.HandIn;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.internal.Loose;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What {@code approve} and {@code reject} share. */
final class Judging {
  private static final Parameter GATE =
      Parameter.option(
          "--gate", "GATE", "The gate that it is at: check, review or land. Default: review.");
  private static final Parameter EXPECTED =
      Parameter.option(
          "--expected-submitted-at",
          "TIME",
          "Judge only the hand-in of this time, not a newer one.");

  static final List<Parameter> OPTIONS = List.of(HandIn.NOTE, GATE, EXPECTED);

  private Judging() {}

  static Verdict read(Arguments arguments, BiFunction<Gate, @Nullable String, Verdict> verdict) {
    Gate gate = requireNonNullElse(arguments.optionalWord(GATE, Gate.class), Gate.REVIEW);
    return verdict
        .apply(gate, arguments.optional(HandIn.NOTE))
        .expecting(arguments.read(EXPECTED, Loose::time));
  }
}
