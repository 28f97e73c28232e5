package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.Kanban;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.operations.BoardReads;
import dev.agentlaunchpad.board.operations.Payloads;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

final class BoardCommand extends Command {
  private static final int USUAL_CARDS = 10;
  private static final Parameter LIMIT =
      Parameter.option("--limit", "N", "The most cards to draw in a column. Default: 10.");

  BoardCommand() {
    super("board", "Draw the kanban columns.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(LIMIT, FinishedFlags.ALL, FinishedFlags.UNFINISHED)
        .example("board")
        .example("board --all --limit 50");
  }

  @Override
  public int run(Call call) {
    int cards = (int) call.arguments().integer(LIMIT, 1, Integer.MAX_VALUE, USUAL_CARDS);
    boolean folds = FinishedFlags.folds(call);
    Summary summary = call.queries().summary();
    Stream<Task> done =
        folds ? Stream.empty() : BoardReads.finished(call.queries(), TaskFilter.builder().build());
    return call.report(
        () -> payload(summary, done), out -> new Kanban(summary, cards).print(done, out));
  }

  private static Map<String, Object> payload(Summary summary, Stream<Task> done) {
    Map<String, Object> json = new LinkedHashMap<>();
    for (Column column : Column.values()) {
      json.put(
          Wire.word(column), Kanban.tasksOf(column, summary, done).map(Payloads::status).toList());
    }
    return json;
  }
}
