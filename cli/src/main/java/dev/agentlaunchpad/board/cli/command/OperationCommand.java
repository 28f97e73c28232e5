package dev.agentlaunchpad.board.cli.command;

import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.operations.Operation;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Derives a command from an operation. The flags, the call and the output of {@code --json} are the
 * operation's; the command adds its examples and what it tells a person.
 */
public final class OperationCommand<R> {
  /** Changes or checks the values that the flags gave, before the operation runs. */
  public interface Step {
    void apply(Call call, Map<String, Object> values) throws IOException;
  }

  private final Operation<R> operation;
  private final Flags flags;
  private final Syntax syntax = Syntax.of();
  private final List<Parameter> ownFlags = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private boolean needsAgent;
  private @Nullable Predicate<R> isNothing;

  private OperationCommand(Operation<R> operation) {
    this.operation = operation;
    this.flags = new Flags(operation.parameters());
    this.needsAgent = takes(Param.AGENT_ID);
  }

  public static <R> OperationCommand<R> of(Operation<R> operation) {
    return new OperationCommand<>(operation);
  }

  public OperationCommand<R> details(String details) {
    syntax.details(details);
    return this;
  }

  public OperationCommand<R> example(String example) {
    syntax.example(example);
    return this;
  }

  /** Offers no flag for this parameter. */
  public OperationCommand<R> without(String parameter) {
    flags.remove(parameter);
    return this;
  }

  /** Adds a step, and the flags that only it reads. */
  public OperationCommand<R> first(Step step, Parameter... own) {
    steps.add(step);
    Collections.addAll(ownFlags, own);
    return this;
  }

  /** Needs either a value for the one parameter, or the other one's flag. */
  public OperationCommand<R> either(String parameter, String flag) {
    return first(
        (call, values) -> {
          call.arguments().exclusive(flags.get(parameter), flags.get(flag));
          if (!call.arguments().flag(flags.get(flag))) {
            call.arguments().required(flags.get(parameter));
          }
        });
  }

  /** Takes a second flag for a parameter, in place of its own. */
  public OperationCommand<R> alias(String parameter, Parameter alias) {
    return first(
        (call, values) -> {
          call.arguments().exclusive(flags.get(parameter), alias);
          if (call.arguments().has(alias)) {
            values.put(parameter, requireNonNull(call.arguments().optional(alias)));
          }
        },
        alias);
  }

  /** Acts as a planner, which has to have a name. */
  public OperationCommand<R> byNamedPlanner() {
    needsAgent = false;
    return first((call, values) -> values.put("agent_id", call.requiredPlannerName()));
  }

  /** Exits with {@link Command#NOTHING_TO_CLAIM} on such a result. */
  public OperationCommand<R> findsNothingIf(Predicate<R> isNothing) {
    this.isNothing = isNothing;
    return this;
  }

  /** Ends the definition, for a result of one line. */
  public Definition says(Function<R, Text> line) {
    return prints((result, call) -> call.out().line(line.apply(result)));
  }

  public Definition prints(BiConsumer<R, Call> forPeople) {
    return new Definition(
        syntax.and(flags.parameters()).and(ownFlags), call -> run(call, forPeople));
  }

  private int run(Call call, BiConsumer<R, Call> forPeople) throws IOException {
    Map<String, Object> values = flags.read(call);
    for (Step step : steps) {
      step.apply(call, values);
    }
    String agent = needsAgent ? call.agent() : takes(Param.ACTOR) ? call.plannerName() : null;
    if (agent != null) {
      values.put("agent_id", agent);
    }
    Result<R> result = call.run(operation, flags, values);
    call.report(result.json(), out -> forPeople.accept(result.value(), call));
    return isNothing != null && isNothing.test(result.value())
        ? Command.NOTHING_TO_CLAIM
        : Command.DONE;
  }

  @SuppressWarnings("ReferenceEquality") // A record's equals is slow at its first call.
  private boolean takes(Param wanted) {
    for (Param param : operation.parameters()) {
      if (param == wanted) {
        return true;
      }
    }
    return false;
  }
}
