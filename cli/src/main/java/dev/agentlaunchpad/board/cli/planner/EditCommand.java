package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.view.TaskPage;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class EditCommand extends Command {
  private static final Parameter CLEAR =
      Parameter.repeated(
          "--clear",
          "FIELD",
          "Return a field, such as labels, to its default; gates lifts those that workers added.");

  private static final Parameter ADD =
      Parameter.repeated("--add-depends-on", "ID", "A dependency to add.");
  private static final Parameter REMOVE =
      Parameter.repeated("--remove-depends-on", "ID", "A dependency to take away.");

  EditCommand() {
    super("edit", "Change a task's definition.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, Call.MORE_IDS, CLEAR, ADD, REMOVE)
        .and(FieldOptions.forEditing().parameters())
        .details("A list replaces the one before. A task of the tasks file is edited in that file.")
        .example("edit T3 --priority 1 --label urgent")
        .example("edit T3 T4 T5 --add-depends-on T2")
        .example("edit T3 --clear depends_on");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    Map<String, Object> fields = FieldOptions.forEditing().read(arguments);
    boolean setsOnly = Stream.of(CLEAR, ADD, REMOVE).allMatch(it -> arguments.names(it).isEmpty());
    if (fields.isEmpty() && setsOnly) {
      throw new UsageException("Give a field to change. See `taskboard edit --help`.");
    }
    String id = Checks.id("task_id", call.taskId());
    if (arguments.has(Call.MORE_IDS)) {
      List<Task> tasks = edit(call, fields);
      return call.report(Payloads.changedTasks(tasks), TaskText.changed("Edited", tasks));
    }
    Task task =
        setsOnly && TaskField.resolve(fields).isEmpty()
            ? unchanged(call, id)
            : edit(call, fields).get(0);
    return call.report(() -> Payloads.task(task), out -> TaskPage.printFacts(task, out));
  }

  /** Scripts pass variables that may be empty, and rely on that being no error. */
  private static Task unchanged(Call call, String id) {
    Task task = call.planner().updateTask(id, spec -> {});
    call.terminal().warn("An empty value changes nothing; --clear FIELD erases one.");
    return task;
  }

  private static List<Task> edit(Call call, Map<String, Object> fields) {
    Arguments arguments = call.arguments();
    TaskEdit edit =
        TaskEdit.builder()
            .set(fields)
            .clear(arguments.names(CLEAR))
            .addDependsOn(arguments.names(ADD))
            .removeDependsOn(arguments.names(REMOVE))
            .build();
    return call.planner().updateTasks(call.taskIds(), edit);
  }
}
