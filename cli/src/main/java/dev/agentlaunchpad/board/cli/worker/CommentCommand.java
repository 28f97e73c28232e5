package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.Payloads;

final class CommentCommand extends Command {
  private static final Parameter WORDS = Parameter.anyArguments("TEXT", "The comment.");
  private static final Parameter TEXT =
      Parameter.option("--text", "TEXT", "The comment, as an option.");

  CommentCommand() {
    super("comment", "Add a comment to a task.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(Call.TASK_ID, WORDS, TEXT)
        .example("comment parser 'Mind the operator precedence' --agent reviewer");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    arguments.exclusive(WORDS, TEXT);
    String text =
        arguments.has(WORDS) ? String.join(" ", arguments.all(WORDS)) : arguments.required(TEXT);
    Event comment = call.worker().comment(call.taskId(), text);
    return call.report(
        Payloads.comment(comment),
        Text.of("Commented on ").add(TaskText.id(call.taskId())).add("."));
  }
}
