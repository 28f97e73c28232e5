package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Task;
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

final class SplitCommand extends Command {
  private static final Parameter TITLES = Parameter.anyArguments("TITLE", "One for each subtask.");
  private static final Parameter FILE =
      Parameter.option(
          "--file", "FILE", "A list of subtasks, as for add, in place of titles; - is stdin.");

  SplitCommand() {
    super("split", "Divide a held task into subtasks, and let it go.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, TITLES, FILE)
        .details(
            "A subtask has a title, and may have a description, criteria, paths and depends_on, in which #1 is the first subtask. It inherits the rest.")
        .example("split parser --agent agent-1 'Parse expressions' 'Parse statements'")
        .example("split parser --agent agent-1 --file parts.json");
  }

  @Override
  public int run(Call call) throws IOException {
    List<TaskSpec> parts = subtasks(call);
    List<Task> children = call.worker().split(call.taskId(), parts);
    return call.report(
        () -> Payloads.split(call.taskId(), children),
        out -> {
          out.line(Text.of("Split ").add(TaskText.id(call.taskId())).add("; it now waits for:"));
          children.forEach(
              child ->
                  out.line(Text.of("  ").add(TaskText.id(child.id())).add("  " + child.title())));
        });
  }

  private static List<TaskSpec> subtasks(Call call) throws IOException {
    Arguments arguments = call.arguments();
    if (arguments.has(TITLES) == arguments.has(FILE)) {
      throw new UsageException("Give a TITLE for each subtask, or --file alone.");
    }
    if (arguments.has(TITLES)) {
      return arguments.all(TITLES).stream().map(title -> TaskSpec.builder(title).build()).toList();
    }
    try (InputStream in = call.input(FILE)) {
      return JsonInput.tasks(in, arguments.required(FILE));
    }
  }
}
