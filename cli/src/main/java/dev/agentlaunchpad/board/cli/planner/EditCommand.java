package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.List;
import java.util.Map;

final class EditCommand extends Command {
  private static final Parameter CLEAR =
      Parameter.repeated("--clear", "FIELD", "Return a field, such as labels, to its default.");

  EditCommand() {
    super("edit", "Change a task's definition.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, CLEAR)
        .and(FieldOptions.forEditing().parameters())
        .details("A list replaces the one before. A task of the tasks file is edited in that file.")
        .example("edit T3 --priority 1 --label urgent")
        .example("edit T3 --clear depends_on");
  }

  @Override
  public int run(Call call) {
    Map<String, Object> fields = FieldOptions.forEditing().read(call.arguments());
    List<String> cleared = call.arguments().names(CLEAR);
    if (fields.isEmpty() && cleared.isEmpty()) {
      throw new UsageException("Give a field to change. See `taskboard edit --help`.");
    }
    Task task = edit(call, fields, cleared);
    return call.report(() -> Payloads.task(task), out -> TaskPage.printFacts(task, out));
  }

  private static Task edit(Call call, Map<String, Object> fields, List<String> cleared) {
    String id = Checks.id("task_id", call.taskId());
    if (cleared.isEmpty() && TaskField.resolve(fields).isEmpty()) {
      // Scripts pass variables that may be empty, and rely on that being no error.
      Task unchanged = call.planner().updateTask(id, spec -> {});
      call.terminal().warn("An empty value changes nothing; --clear FIELD erases one.");
      return unchanged;
    }
    TaskEdit edit = TaskEdit.builder().set(fields).clear(cleared).build();
    return call.planner().updateTasks(List.of(id), edit).get(0);
  }
}
