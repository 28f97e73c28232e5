package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.view.TaskPage;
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
        .and(new FieldOptions().parameters())
        .details("A list replaces the one before. A task of the tasks file is edited in that file.")
        .example("edit T3 --priority 1 --label urgent")
        .example("edit T3 --clear depends_on");
  }

  @Override
  public int run(Call call) {
    Map<String, Object> fields = new FieldOptions().read(call.arguments());
    List<String> cleared = call.arguments().names(CLEAR);
    if (fields.isEmpty() && cleared.isEmpty()) {
      throw new UsageException("Give a field to change. See `taskboard edit --help`.");
    }
    Task task =
        call.planner()
            .updateTask(
                call.taskId(),
                spec -> {
                  cleared.forEach(spec::clear);
                  spec.fields(fields);
                });
    return call.report(() -> Payloads.task(task), out -> TaskPage.printFacts(task, out));
  }
}
