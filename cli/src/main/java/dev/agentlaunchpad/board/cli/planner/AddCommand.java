package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.JsonInput;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

final class AddCommand extends Command {
  private static final Parameter TITLE =
      Parameter.optionalArgument("TITLE", "One line that says what to do.");
  private static final Parameter FILE =
      Parameter.option(
          "--file", "FILE", "Add all of the tasks in this JSON or YAML, or none; - is stdin.");

  AddCommand() {
    super("add", "Add a task, or a whole plan at once.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(TITLE, FILE)
        .and(FieldOptions.forAdding().parameters())
        .details(
            "A plan is a list of tasks as in a tasks file. Ids may be left out; #1 refers to its first task.")
        .example("add 'Write the parser' --id parser --priority 1")
        .example("add 'Document the grammar' --depends-on parser --review")
        .example("add --file plan.json");
  }

  @Override
  public int run(Call call) throws IOException {
    List<TaskSpec> specs = specs(call);
    List<Planner.Added> added = call.planner().addTasks(specs);
    return call.report(
        () -> Payloads.addTasks(added), out -> added.forEach(entry -> out.line(line(entry))));
  }

  private static List<TaskSpec> specs(Call call) throws IOException {
    Arguments arguments = call.arguments();
    Map<String, Object> fields = FieldOptions.forAdding().read(arguments);
    if (arguments.has(TITLE) && fields.put("title", arguments.required(TITLE)) != null) {
      throw new UsageException("TITLE and --title do not go together.");
    }
    if (arguments.has(FILE) ? !fields.isEmpty() : !fields.containsKey("title")) {
      throw new UsageException(
          "Give a TITLE with any fields, or --file alone. See `taskboard add --help`.");
    }
    if (!arguments.has(FILE)) {
      return List.of(TaskSpec.fromFields(fields));
    }
    try (InputStream in = call.input(FILE)) {
      return JsonInput.tasks(in, arguments.required(FILE));
    }
  }

  private static Text line(Planner.Added entry) {
    return Text.of(entry.isNew() ? "Added " : "Already there: ")
        .add(TaskText.id(entry.task().id()))
        .add("  " + entry.task().title());
  }
}
