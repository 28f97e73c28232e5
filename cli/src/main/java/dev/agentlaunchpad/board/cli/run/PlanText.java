package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.PlanShape;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Graph;
import dev.agentlaunchpad.board.cli.view.GraphTree;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Checks;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.internal.YamlTree;
import dev.agentlaunchpad.board.runner.Proposal;
import dev.agentlaunchpad.board.runner.Spent;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A proposed plan for a person, for a program and for an editor. */
final class PlanText {
  private PlanText() {}

  static void print(Proposal proposal, Planner.Preview preview, Board board, Output out) {
    PlanShape shape = preview.shape();
    printSummary(proposal, out);
    GraphTree.print(
        new Graph(board, preview.tasks(), shape.longestChain(), /* isFolded= */ false), out);
    for (Task task : preview.tasks()) {
      if (task.spec().closes() != null) {
        out.line(Text.of(Style.YELLOW, task.id() + " closes the issue " + task.spec().closes()));
      }
    }
    out.line(
        String.format(
            Locale.ROOT,
            "%s, %.1f at once on average. %s",
            Words.count(shape.size(), "task"),
            shape.width(),
            cost(proposal.spent())));
  }

  static void printNone(Proposal proposal, Output out) {
    String question = proposal.question();
    if (question == null) {
      printSummary(proposal, out);
      out.line("The agent found nothing to do. " + cost(proposal.spent()));
    } else {
      out.line("The agent asks:");
      out.paragraph("  ", question);
      out.line("Plan again, with the answer in the goal. " + cost(proposal.spent()));
    }
  }

  static Text kept(Path file) {
    return Text.of(
        "Nothing was added. To add the plan: taskboard add --file "
            + Wire.shellWord(file.toString()));
  }

  static Map<String, Object> json(
      Proposal proposal, @Nullable PlanShape shape, @Nullable Path file) {
    Map<String, Object> json =
        Json.object("question", proposal.question(), "summary", proposal.summary());
    Json.with(json, "tasks", tasks(proposal), "file", file == null ? null : file.toString());
    json.put("longest_chain", shape == null ? List.of() : shape.longestChain());
    return Json.with(json, "cost_usd", proposal.spent().costUsd());
  }

  static String file(Proposal proposal, Path name) {
    Map<String, ?> plan = Map.of("tasks", tasks(proposal));
    return Checks.isYaml(name.toString()) ? YamlTree.writeTyped(plan) : Json.indented(plan, "  ");
  }

  private static List<Map<String, Object>> tasks(Proposal proposal) {
    return proposal.tasks().stream().map(TaskSpec::toFields).toList();
  }

  private static void printSummary(Proposal proposal, Output out) {
    String summary = proposal.summary();
    if (summary != null && !summary.isBlank()) {
      out.paragraph("", summary);
      out.blankLine();
    }
  }

  private static String cost(Spent spent) {
    return "Planning took " + Words.duration(spent.time()) + ", " + spent.costText() + ".";
  }
}
