package dev.agentlaunchpad.board.cli.command;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.operations.BoardReads;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The options that every way of asking for a task shares. */
public final class Claiming {
  public static final Parameter CAPABILITY =
      Parameter.repeated(
          "--capability", "NAME", "What the agent can do. Default: what it registered.");
  public static final Parameter WORKTREE =
      Parameter.option("--worktree", "FOLDER", "The git worktree that the agent works in.");

  public static final Parameter GATE =
      Parameter.option(
          "--gate", "GATE", "Others' work that is at this gate: check, review or land.");

  private static final Parameter KIND = Parameter.option("--kind", "NAME", "Only of this kind.");
  private static final Parameter LABEL =
      Parameter.option("--label", "NAME", "Only with this label.");
  private static final Parameter PARENT =
      Parameter.option("--parent", "ID", "Only beneath this task.");

  public static final List<Parameter> FILTERS = List.of(KIND, LABEL, PARENT);

  private Claiming() {}

  /** As {@link #options}, with the gate and the filters. */
  public static ClaimOptions narrowed(Call call) {
    Arguments arguments = call.arguments();
    return options(arguments)
        .gate(arguments.optionalWord(GATE, Gate.class))
        .only(
            BoardReads.wanted(
                call.board(),
                arguments.optional(KIND),
                arguments.optional(LABEL),
                arguments.optional(PARENT)))
        .build();
  }

  public static ClaimOptions.Builder options(Arguments arguments) {
    Path worktree = arguments.optionalPath(WORKTREE);
    return ClaimOptions.builder()
        .capabilities(arguments.has(CAPABILITY) ? arguments.names(CAPABILITY) : null)
        .worktree(worktree == null ? null : worktree.toString());
  }

  /** Waits for the board's answer, and throws its refusal as it is. */
  public static NextClaim answer(Future<NextClaim> pending) throws InterruptedException {
    try {
      return pending.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof BoardException refusal ? refusal : new IllegalStateException(e);
    }
  }
}
