package dev.agentlaunchpad.board.cli.planner;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Flags;
import dev.agentlaunchpad.board.cli.command.PlanInput;
import dev.agentlaunchpad.board.cli.settings.Settings;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.internal.TaskField;
import dev.agentlaunchpad.board.operations.Param;
import dev.agentlaunchpad.board.operations.Payloads;
import java.io.IOException;
import java.util.Arrays;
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
        .and(flags().parameters())
        .details(
            "A plan is a list of tasks as in a tasks file. Ids may be left out; #1 refers to its first task. A priority may also be critical, high, medium or low.")
        .example("add 'Write the parser' --id parser --priority 1")
        .example("add 'Document the grammar' --depends-on parser --review")
        .example("add --file plan.json");
  }

  @Override
  public int run(Call call) throws IOException {
    List<TaskSpec> specs = specs(call).stream().map(call.masking()::apply).toList();
    List<Planner.Added> added = call.planner().addTasks(specs);
    return call.report(
        () -> Payloads.addTasks(added), out -> added.forEach(entry -> out.line(line(entry))));
  }

  private static List<TaskSpec> specs(Call call) throws IOException {
    Arguments arguments = call.arguments();
    Flags flags = flags();
    Map<String, Object> fields = readFields(flags, call);
    // The library splits a new task's dependencies, as only it knows an id with a comma.
    fields.computeIfPresent(
        "depends_on",
        (key, split) ->
            arguments.all(flags.get(key)).stream()
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .toList());
    if (arguments.has(TITLE) && fields.put("title", arguments.required(TITLE)) != null) {
      throw new UsageException("TITLE and --title do not go together.");
    }
    if (arguments.has(FILE) ? !fields.isEmpty() : !fields.containsKey("title")) {
      throw new UsageException(
          "Give a TITLE with any fields, or --file alone. See `taskboard add --help`.");
    }
    try {
      return arguments.has(FILE)
          ? PlanInput.tasks(call, FILE)
          : List.of(TaskSpec.fromFields(fields));
    } catch (BoardException e) {
      throw call.wantsJson() ? e : flags.respell(e);
    }
  }

  private static Flags flags() {
    return new Flags(Arrays.stream(TaskField.values()).map(Param::of).toList());
  }

  static Map<String, Object> readFields(Flags flags, Call call) {
    // This flag is the board's setting everywhere else; here it would silently do nothing.
    if (call.arguments().has(Settings.LEASE)) {
      throw new UsageException(
          "--lease-seconds is the board's setting; a task's own is --task-lease-seconds.");
    }
    return flags.read(call);
  }

  private static Text line(Planner.Added entry) {
    return Text.of(entry.isNew() ? "Added " : "Already there: ")
        .add(TaskText.id(entry.task().id()))
        .add("  " + entry.task().title());
  }
}
