package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.operations.Payloads;
import dev.agentlaunchpad.board.operations.PlannerOperations;
import dev.agentlaunchpad.board.operations.Result;
import dev.agentlaunchpad.board.operations.TaskIds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class EditCommand extends Command {
  EditCommand() {
    super("edit", "Change a task's definition.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of()
        .and(flags().parameters())
        .details("A list replaces the one before. A task of the tasks file is edited in that file.")
        .example("edit T3 --priority 1 --label urgent")
        .example("edit T3 T4 T5 --add-depends-on T2")
        .example("edit T3 --clear depends_on");
  }

  @Override
  public int run(Call call) {
    Flags flags = flags();
    Map<String, Object> values = AddCommand.readFields(flags, call);
    Map<String, Object> fields = new LinkedHashMap<>(values);
    fields.keySet().removeIf(key -> TaskField.find(key) == null);
    boolean setsOnly =
        Stream.of("clear", "add_depends_on", "remove_depends_on")
            .allMatch(key -> call.arguments().names(flags.get(key)).isEmpty());
    if (fields.isEmpty() && setsOnly) {
      throw new UsageException("Give a field to change. See `taskboard edit --help`.");
    }
    if (setsOnly && !values.containsKey("task_ids") && TaskField.resolve(fields).isEmpty()) {
      // Scripts pass variables that may be empty, and rely on that being no error.
      Task task = call.planner().updateTask(call.taskId(), spec -> {});
      call.terminal().warn("An empty value changes nothing; --clear FIELD erases one.");
      return call.report(() -> Payloads.task(task), out -> TaskPage.printFacts(task, out));
    }
    values.compute("agent_id", (key, absent) -> call.plannerName());
    Result<TaskIds.Changed> result = call.run(PlannerOperations.UPDATE_TASK, flags, values);
    List<Task> tasks = result.value().tasks();
    return call.report(
        result.json(),
        result.value().isBatch()
            ? out -> out.line(TaskText.changed("Edited", tasks))
            : out -> TaskPage.printFacts(tasks.get(0), out));
  }

  private static Flags flags() {
    return new Flags(PlannerOperations.UPDATE_TASK.parameters());
  }
}
