package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.command.Paging;
import dev.agentlaunchpad.board.cli.syntax.Arguments;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Payloads;
import org.jspecify.annotations.Nullable;

final class SearchCommand extends Command {
  private static final Parameter WORDS =
      Parameter.anyArguments(
          "WORD", "Words that all occur in the id, title, description or labels.");
  private static final Parameter STATUS =
      Parameter.option(
          "--status",
          "STATUS",
          "open, claimed, in_review, submitted, blocked, failed, expired or cancelled.");
  private static final Parameter LABEL = Parameter.option("--label", "NAME", "Has this label.");
  private static final Parameter KIND = Parameter.option("--kind", "NAME", "Is of this kind.");
  private static final Parameter CHAIN = Parameter.option("--chain-id", "ID", "Has this chain id.");

  private static final Parameter PARENT =
      Parameter.option("--parent", "ID", "Is a child of this task.");

  SearchCommand() {
    super("search", "Find tasks by their text, status, label, kind, parent or agent.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(WORDS, STATUS, LABEL, KIND, CHAIN, PARENT)
        .and(Paging.OPTIONS)
        .details("The --agent flag finds the tasks that an agent holds, handed in or is assigned.")
        .example("search grammar")
        .example("search --status submitted --agent agent-1");
  }

  @Override
  public int run(Call call) {
    Arguments arguments = call.arguments();
    TaskFilter filter =
        TaskFilter.builder()
            .query(String.join(" ", arguments.all(WORDS)))
            .status(arguments.optionalWord(STATUS, Status.class))
            .label(arguments.optional(LABEL))
            .kind(arguments.optional(KIND))
            .chainId(arguments.optional(CHAIN))
            .parent(arguments.optional(PARENT))
            .agentId(call.agentFilter())
            .build();
    Page<Task> page = call.queries().search(filter, Paging.request(arguments));
    return call.report(
        () -> Payloads.searchTasks(page), out -> print(page, filter.parent(), call, out));
  }

  private static void print(Page<Task> page, @Nullable String parent, Call call, Output out) {
    if (parent != null) {
      BoardReads.find(call.board(), parent)
          .ifPresent(
              task ->
                  out.line(
                      TaskText.id(parent)
                          .add("  " + task.title() + "  ")
                          .add(Style.DIM, TaskText.progress(task))));
    }
    if (page.items().isEmpty()) {
      out.line("No task matches.");
    } else {
      TaskTable.printWithState(page.items(), call.queries(), out);
    }
    Paging.printHint(page, out);
  }
}
