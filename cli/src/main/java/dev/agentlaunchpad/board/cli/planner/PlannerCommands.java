package dev.agentlaunchpad.board.cli.planner;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.Redo;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Definition;
import dev.agentlaunchpad.board.cli.command.Group;
import dev.agentlaunchpad.board.cli.command.OperationCommand;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.operations.PlannerOperations;
import dev.agentlaunchpad.board.operations.SteeringOperations;
import java.util.List;

/** The commands of someone who shapes the plan and steers tasks. */
public final class PlannerCommands {
  private static final Parameter NOTE =
      Parameter.option("--note", "TEXT", "In place of --summary, where no work is handed in.");

  private static final String STARTED = "Already started or done on the earlier work";

  private PlannerCommands() {}

  public static Group group() {
    return Group.of(
        "Plan and review",
        new AddCommand(),
        new EditCommand(),
        Command.of(
            "assign",
            "Reserve a task for an agent, or lift the reservation.",
            PlannerCommands::assign),
        Command.of(
            "move", "Move a task to the next kanban column, or back.", PlannerCommands::move),
        Command.of(
            "approve",
            "Pass someone else's work through the gate that it is at.",
            PlannerCommands::approve),
        Command.of(
            "reject",
            "Reopen work in review, with a note for the next worker.",
            PlannerCommands::reject),
        new PolicyCommand(),
        Command.of("unblock", "Let blocked tasks go on.", PlannerCommands::unblock),
        Command.of(
            "recover",
            "Settle a task that failed or is held after an expiry.",
            PlannerCommands::recover),
        Command.of(
            "revoke",
            "End anyone's lease on a task, at no cost in attempts.",
            PlannerCommands::revoke),
        Command.of("redo", "Have a submitted or cancelled task done again.", PlannerCommands::redo),
        Command.of("revert", "Undo what a task has landed.", PlannerCommands::revert),
        Command.of("cancel", "Give a task up for good.", PlannerCommands::cancel));
  }

  private static Definition assign() {
    return OperationCommand.of(PlannerOperations.ASSIGN)
        .example("assign parser agent-2")
        .example("assign parser --clear")
        .either("assignee", "unassign")
        .says(
            task ->
                TaskText.id(task.id())
                    .add(
                        " is reserved for " + requireNonNullElse(task.assignee(), "nobody") + "."));
  }

  private static Definition move() {
    return OperationCommand.of(SteeringOperations.MOVE_TASK)
        .details(
            "A move is the claim, release, completion or verdict that it stands for, with its checks.")
        .example("move parser in_progress --agent agent-1")
        .example("move parser done --agent agent-1 --summary 'Parses every statement'")
        .alias("summary", NOTE)
        .byNamedPlanner()
        .says(outcome -> TaskText.changed("Moved", outcome));
  }

  private static Definition approve() {
    return verdict("approve")
        .example("approve parser --agent reviewer")
        .example("approve parser --agent ci --gate check")
        .says(outcome -> TaskText.changed("Approved", outcome));
  }

  private static Definition reject() {
    return verdict("reject")
        .without("landed_commit")
        .example("reject parser --agent reviewer --note 'Comments are not parsed'")
        .says(outcome -> TaskText.changed("Rejected", outcome.task()));
  }

  private static Definition unblock() {
    return OperationCommand.of(SteeringOperations.UNBLOCK)
        .example("unblock deploy --note 'The key is in the vault'")
        .example("unblock parser lexer")
        .says(done -> TaskText.changed("Unblocked", done));
  }

  private static Definition recover() {
    return OperationCommand.of(SteeringOperations.RECOVER)
        .example("recover parser --outcome retry")
        .example("recover --all --outcome retry --note 'The registry is back'")
        .either("task_id", "all")
        .alias("summary", NOTE)
        .prints(PlannerCommands::printRecovered);
  }

  private static Definition revoke() {
    return OperationCommand.of(SteeringOperations.REVOKE)
        .example("revoke parser --reason 'The agent hangs'")
        .says(task -> TaskText.changed("Revoked the lease on", task));
  }

  private static Definition redo() {
    return OperationCommand.of(PlannerOperations.REDO)
        .details(
            "The task stays final, and a follow-up is added. Dependents that have not started wait for that instead.")
        .example("redo parser --reason 'Comments are not parsed'")
        .prints(PlannerCommands::printRedo);
  }

  private static Definition revert() {
    return OperationCommand.of(PlannerOperations.REVERT)
        .details(
            "It adds a task, which run does with git alone unless that conflicts or is sent back. Open dependents are blocked.")
        .example("revert parser --reason 'It breaks the release'")
        .prints(
            (revert, call) -> {
              printFollowUp(revert.followUp(), "revert", call);
              printIds("Now blocked", revert.blocked(), call);
              printIds(STARTED, revert.alreadyStarted(), call);
            });
  }

  private static Definition cancel() {
    return OperationCommand.of(SteeringOperations.CANCEL)
        .details("Tasks that depend on it never become ready.")
        .example("cancel T7 --reason 'Covered by T9'")
        .example("cancel epic --children")
        .says(done -> TaskText.changed("Cancelled", done));
  }

  private static OperationCommand<Outcome> verdict(String word) {
    return OperationCommand.of(SteeringOperations.REVIEW)
        .byNamedPlanner()
        .first((call, values) -> values.put("verdict", word));
  }

  private static void printRecovered(List<Outcome> outcomes, Call call) {
    if (outcomes.isEmpty()) {
      call.out().line("No task is failed or expired.");
    }
    outcomes.forEach(outcome -> call.out().line(TaskText.changed("Recovered", outcome)));
  }

  private static void printRedo(Redo redo, Call call) {
    printFollowUp(redo.followUp(), "redo", call);
    printIds("Now waiting for it", redo.redirected(), call);
    printIds(STARTED, redo.alreadyStarted(), call);
  }

  private static void printFollowUp(Task task, String verb, Call call) {
    call.out()
        .line(
            Text.of("Added ")
                .add(TaskText.id(task.id()))
                .add(" to " + verb + " " + call.taskId() + "."));
  }

  private static void printIds(String heading, List<String> ids, Call call) {
    if (!ids.isEmpty()) {
      call.out().line(heading + ": " + Words.some(ids) + ".");
    }
  }
}
