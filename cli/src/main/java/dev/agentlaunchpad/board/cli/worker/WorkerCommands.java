package dev.agentlaunchpad.board.cli.worker;

import dev.agentlaunchpad.board.Agent;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.command.PlanInput;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.UsageException;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.BriefPage;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.CoreOperations;
import dev.agentlaunchpad.board.operations.PlannerOperations;
import dev.agentlaunchpad.board.operations.WorkerOperations;
import java.io.IOException;
import java.util.List;

/** The commands of someone who takes tasks and hands them in. */
public final class WorkerCommands {
  private static final Parameter TITLES = Parameter.anyArguments("TITLE", "One for each subtask.");
  private static final Parameter FILE =
      Parameter.option(
          "--file", "FILE", "A list of subtasks, as for add, in place of titles; - is stdin.");
  private static final Parameter WORDS = Parameter.anyArguments("TEXT", "The comment.");
  private static final Parameter TEXT =
      Parameter.option("--text", "TEXT", "The comment, as an option.");

  private WorkerCommands() {}

  public static Group group() {
    return Group.of(
        "Do the work",
        new ClaimCommand(),
        Command.of("submit", "Hand in a held task with its commit.", WorkerCommands::submit),
        Command.of(
            "complete",
            "Hand in a held task with a summary and evidence.",
            WorkerCommands::complete),
        Command.of("renew", "Extend a lease, counted from now.", WorkerCommands::renew),
        Command.of(
            "release", "Give a held task back, at no cost in attempts.", WorkerCommands::release),
        Command.of("fail", "Give a held task up, at the cost of an attempt.", WorkerCommands::fail),
        Command.of(
            "block",
            "Stop tasks, and hold them until someone unblocks them.",
            BlockCommand::definition),
        Command.of(
            "split", "Divide a held task into subtasks, and let it go.", WorkerCommands::split),
        Command.of("file", "File other work that was found while on a task.", WorkerCommands::file),
        Command.of(
            "revalidate",
            "Check a lease and the task's repository again.",
            WorkerCommands::revalidate),
        Command.of("comment", "Add a comment to a task.", WorkerCommands::comment),
        Command.of("agents register", "Record what an agent can do.", WorkerCommands::register));
  }

  private static Definition submit() {
    return OperationCommand.of(CoreOperations.SUBMIT)
        .details("The hash has 40 digits. In a SHA-256 repository, use complete.")
        .example("submit parser --agent agent-1 --commit \"$(git rev-parse HEAD)\"")
        .says(task -> TaskText.changed("Submitted", task));
  }

  private static Definition complete() {
    return OperationCommand.of(WorkerOperations.COMPLETE)
        .details("The summary is required, and so is evidence for each of the task's criteria.")
        .example("complete parser --agent agent-1 --summary 'Parses every statement'")
        .example("complete parser --summary Done --evidence c1='mvn verify passes'")
        .prints((done, call) -> print(TaskText.changed("Completed", done.value()), done, call));
  }

  private static Definition renew() {
    return OperationCommand.of(WorkerOperations.RENEW)
        .example("renew parser --agent agent-1")
        .prints((done, call) -> print(TaskText.leased("Renewed", done.value()), done, call));
  }

  private static Definition release() {
    return OperationCommand.of(WorkerOperations.RELEASE)
        .example("release parser --agent agent-1 --note 'The lexer is done'")
        .example("release parser --agent agent-1 --wait-for lexer")
        .says(task -> TaskText.changed("Released", task));
  }

  private static Definition fail() {
    return OperationCommand.of(WorkerOperations.FAIL)
        .example("fail parser --agent agent-1 --reason 'The tests hang'")
        .says(task -> TaskText.changed("Failed", task));
  }

  private static Definition split() {
    return OperationCommand.of(PlannerOperations.SPLIT)
        .details(
            "A subtask has a title, and may have a description, criteria, paths and depends_on, in which #1 is the first subtask. It inherits the rest.")
        .example("split parser --agent agent-1 'Parse expressions' 'Parse statements'")
        .example("split parser --agent agent-1 --file parts.json")
        .first((call, values) -> values.put("subtasks", subtasks(call)), TITLES, FILE)
        .prints(WorkerCommands::printSplit);
  }

  private static Definition file() {
    return OperationCommand.of(PlannerOperations.FILE_TASK)
        .details(
            "It answers the task that the agent holds, and is blocked until a planner accepts it.")
        .example("file 'The lexer drops tabs' --agent agent-1")
        .says(
            task ->
                Text.of("Filed ")
                    .add(TaskText.id(task.id()))
                    .add("; it is blocked until a planner unblocks it."));
  }

  private static Definition revalidate() {
    return OperationCommand.of(WorkerOperations.REVALIDATE)
        .example("revalidate parser --agent agent-1")
        .says(lease -> TaskText.leased("Revalidated", lease));
  }

  private static Definition comment() {
    return OperationCommand.of(WorkerOperations.COMMENT)
        .example("comment parser 'Mind the operator precedence' --agent reviewer")
        .without("text")
        .first((call, values) -> values.put("text", text(call.arguments())), WORDS, TEXT)
        .prints(
            (event, call) ->
                call.out().line(Text.of("Commented on ").add(TaskText.id(call.taskId())).add(".")));
  }

  private static Definition register() {
    return OperationCommand.of(WorkerOperations.REGISTER_AGENT)
        .details("This replaces what it registered before.")
        .example("agents register --agent agent-1 --capability java,sql")
        .says(agent -> Text.of("Registered " + agent.id() + " with " + card(agent) + "."));
  }

  private static void print(Text line, WorkerOperations.Commented<?> done, Call call) {
    call.out().line(line);
    BriefPage.printNotes("New comments", done.comments(), call.out());
  }

  private static List<TaskSpec> subtasks(Call call) throws IOException {
    Arguments arguments = call.arguments();
    if (arguments.has(TITLES) == arguments.has(FILE)) {
      throw new UsageException("Give a TITLE for each subtask, or --file alone.");
    }
    if (arguments.has(TITLES)) {
      return arguments.all(TITLES).stream().map(title -> TaskSpec.builder(title).build()).toList();
    }
    return PlanInput.tasks(call, FILE);
  }

  private static void printSplit(List<Task> children, Call call) {
    call.out().line(Text.of("Split ").add(TaskText.id(call.taskId())).add("; it now waits for:"));
    for (Task child : children) {
      call.out().line(Text.of("  ").add(TaskText.id(child.id())).add("  " + child.title()));
    }
  }

  private static String text(Arguments arguments) {
    arguments.exclusive(WORDS, TEXT);
    return arguments.has(WORDS) ? String.join(" ", arguments.all(WORDS)) : arguments.required(TEXT);
  }

  private static String card(Agent agent) {
    return agent.capabilities().isEmpty()
        ? "no capabilities"
        : String.join(", ", agent.capabilities());
  }
}
