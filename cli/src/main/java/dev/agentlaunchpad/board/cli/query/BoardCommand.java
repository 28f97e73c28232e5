package dev.agentlaunchpad.board.cli.query;

import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.command.Command;
import dev.agentlaunchpad.board.cli.syntax.Parameter;
import dev.agentlaunchpad.board.cli.syntax.Syntax;
import dev.agentlaunchpad.board.cli.view.Kanban;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.mcp.internal.Payloads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class BoardCommand extends Command {
  private static final int USUAL_CARDS = 10;
  private static final Parameter LIMIT =
      Parameter.option("--limit", "N", "The most cards to draw in a column. Default: 10.");

  BoardCommand() {
    super("board", "Draw the kanban columns.");
  }

  @Override
  public Syntax syntax() {
    return Syntax.of(LIMIT).example("board").example("board --limit 50");
  }

  @Override
  public int run(Call call) {
    int cards = (int) call.arguments().integer(LIMIT, 1, Integer.MAX_VALUE, USUAL_CARDS);
    Map<Column, List<Task>> columns =
        Kanban.columns(call.queries().outlines(TaskFilter.builder().build()));
    return call.report(() -> payload(columns), out -> Kanban.print(columns, cards, out));
  }

  private static Map<String, Object> payload(Map<Column, List<Task>> columns) {
    Map<String, Object> json = new LinkedHashMap<>();
    columns.forEach(
        (column, tasks) ->
            json.put(Wire.word(column), tasks.stream().map(Payloads::status).toList()));
    return json;
  }
}
