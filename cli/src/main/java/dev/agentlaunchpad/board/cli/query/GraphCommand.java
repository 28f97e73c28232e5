package dev.agentlaunchpad.board.cli.query;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.view.Graph;
import dev.agentlaunchpad.board.cli.view.GraphSource;
import dev.agentlaunchpad.board.cli.view.GraphTree;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.List;

final class GraphCommand extends Command {
  private static final Parameter FORMAT =
      Parameter.option("--format", "FORMAT", "tree, mermaid or dot. Default: tree.");

  private enum Format {
    TREE,
    MERMAID,
    DOT
  }

  GraphCommand() {
    super("graph", "Print the dependencies, with the critical path.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(FORMAT, FinishedFlags.ALL, FinishedFlags.UNFINISHED)
        .details("The critical path is the longest chain of unfinished tasks.")
        .example("graph")
        .example("graph --all --format dot | dot -Tsvg > plan.svg");
  }

  @Override
  public int run(Call call) {
    Format format =
        requireNonNullElse(call.arguments().optionalWord(FORMAT, Format.class), Format.TREE);
    boolean folds = FinishedFlags.folds(call);
    List<Task> tasks = call.queries().outlines(TaskFilter.builder().unfinished(folds).build());
    List<String> criticalPath = call.queries().criticalPath();
    return call.report(
        () ->
            Json.object(
                "tasks",
                tasks.stream().map(Payloads::status).toList(),
                "critical_path",
                criticalPath),
        out -> print(new Graph(call.board(), tasks, criticalPath, folds), format, out));
  }

  private static void print(Graph graph, Format format, Output out) {
    switch (format) {
      case TREE -> GraphTree.print(graph, out);
      case MERMAID -> GraphSource.MERMAID.print(graph, out);
      case DOT -> GraphSource.DOT.print(graph, out);
    }
  }
}
