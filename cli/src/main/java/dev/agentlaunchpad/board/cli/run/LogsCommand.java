package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.WorkOperations;
import dev.agentlaunchpad.board.runner.TaskLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints what the programs wrote on a task. */
final class LogsCommand extends Command {
  private static final Parameter FOLLOW =
      Parameter.flag(
          "--follow", "Keep printing, until the task is finished or waits for a person.");
  private static final long POLL_MILLIS = 200;

  LogsCommand() {
    super("logs", "Print what a task's agents said and did, and its checks.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, FOLLOW, flags().get("raw"))
        .details(
            "The output stays in the repository where `run` ran. Elsewhere, this prints the end of each run, which the board has.")
        .example("logs parser --follow");
  }

  @Override
  public int run(Call call) throws IOException, InterruptedException {
    Task task = call.board().status(call.taskId());
    boolean follows = call.arguments().flag(FOLLOW);
    TaskLog reader = open(call);
    if (reader == null || !(reader.exists() || (follows && isMoving(task)))) {
      printEnds(call, task);
      return DONE;
    }
    boolean goesOn;
    do {
      goesOn = follows && isMoving(call.board().status(task.id())) && !call.out().isAbandoned();
      reader.readNew(line -> print(call, line));
      call.out().flush();
      Thread.sleep(goesOn ? POLL_MILLIS : 0);
    } while (goesOn);
    return DONE;
  }

  private static Flags flags() {
    return new Flags(WorkOperations.TASK_LOG.parameters());
  }

  /** Null where there is no repository. */
  private static @Nullable TaskLog open(Call call) {
    boolean isRaw = call.arguments().flag(flags().get("raw"));
    Map<String, Object> values =
        Map.of("task_id", call.taskId(), "raw", isRaw, WorkOperations.PROJECT, call.project());
    try {
      return WorkOperations.TASK_LOG.run(call.board(), values).value();
    } catch (BoardException e) {
      return null;
    }
  }

  private static void printEnds(Call call, Task task) {
    EventFilter runs = EventFilter.builder().taskId(task.id()).type(EventType.RAN).build();
    List<Event> ends =
        call.queries().events(runs, PageRequest.first(PageRequest.MAX_LIMIT)).items();
    call.terminal()
        .tell(
            Text.of(
                ends.isEmpty()
                    ? "No program has run on " + task.id() + "."
                    : "The whole output is not here; these are the ends that the board has."));
    for (Event run : ends) {
      print(
          call,
          "=== "
              + Wire.time(run.time())
              + " "
              + requireNonNullElse(Wire.optionalWord(run.gate()), "attempt")
              + " by "
              + run.actor());
      requireNonNullElse(run.text(), "").lines().forEach(line -> print(call, line));
    }
  }

  /** A program's output must not steer a terminal. A pipe gets it as it is. */
  private static void print(Call call, String line) {
    if (call.wantsJson()) {
      call.out().line(Json.text(object("line", line)));
    } else if (call.out().isTerminal()) {
      call.out().line(line.replace("\t", "    "));
    } else {
      call.out().verbatim(line + "\n");
    }
  }

  private static boolean isMoving(Task task) {
    return Set.of(Status.OPEN, Status.CLAIMED, Status.IN_REVIEW).contains(task.status());
  }
}
