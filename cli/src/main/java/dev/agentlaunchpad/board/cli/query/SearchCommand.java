package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Page;
import dev.agentlaunchpad.board.Queries;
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
import dev.agentlaunchpad.board.cli.view.TaskTable;
import dev.agentlaunchpad.board.mcp.internal.Payloads;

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

  SearchCommand() {
    super("search", "Find tasks by their text, status, label, kind or agent.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(WORDS, STATUS, LABEL, KIND, CHAIN)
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
            .agentId(call.agentFilter())
            .build();
    Page<Task> page = call.queries().search(filter, Paging.request(arguments));
    return call.report(() -> Payloads.searchTasks(page), out -> print(page, call.queries(), out));
  }

  private static void print(Page<Task> page, Queries queries, Output out) {
    if (page.items().isEmpty()) {
      out.line("No task matches.");
    } else {
      TaskTable.printWithState(page.items(), queries, out);
    }
    Paging.printHint(page, out);
  }
}
