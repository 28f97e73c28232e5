package dev.agentlaunchpad.board.runner.internal.plan;

import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskFilter;
import dev.agentlaunchpad.board.internal.PlanningAdvice;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.Prompt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;

/** What the planning agent is told, from round to round. */
final class PlanPrompt {
  private static final int MOST_TASKS = 300;

  private final Board board;
  private final RunSettings settings;
  private final List<String> answers = new ArrayList<>();
  private String goal = "";
  private @Nullable String refusal;
  private String refused = "";

  @Inject
  PlanPrompt(Board board, RunSettings settings) {
    this.board = board;
    this.settings = settings;
  }

  void goal(String text) {
    goal = text;
  }

  void answered(String question, String answer) {
    answers.add("You asked:\n" + Prompt.quote(question) + "\nThe answer:\n" + Prompt.quote(answer));
  }

  void refused(String plan, String cause) {
    refused = plan;
    refusal = cause;
  }

  String text(AgentProgram agent, Path resultFile) {
    Prompt prompt =
        Prompt.titled("Plan this goal as tasks", goal)
            .list(
                "On the board already",
                "These are not finished. Depend on them by id where you need them.",
                unfinished())
            .list("Ids that are taken", "", finishedIds())
            .list("So far", "", answers)
            .rules("How to plan", rules(), agent, settings.instructions());
    if (refusal != null) {
      prompt.section(
          "Your last plan was refused",
          Prompt.quote(refusal)
              + "\n\nMend it, and give the whole plan again. It was:\n\n"
              + refused);
    }
    return prompt.endingWith(
        resultFile,
        List.of(
            "`plan`: the tasks, as a list of `{\"id\", \"title\", \"description\", \"criteria\": [TEXT], \"paths\": [GLOB], \"depends_on\": [ID]}`.",
            "`summary`: what a person should know before accepting the plan, such as your assumptions.",
            "`question`: in place of a plan, what a person has to answer first. Ask only if a wrong guess would waste the work."));
  }

  private List<String> rules() {
    List<String> rules = new ArrayList<>();
    rules.add(
        "The current folder holds the project. Only plan: no edit here is kept, and you call none of the board's tools.");
    rules.addAll(PlanningAdvice.RULES);
    rules.add(
        "If the goal is a checklist or a specification, cover all of it that is not ticked off, and find the true dependencies and paths yourself.");
    if (settings.check() != null) {
      rules.add("A task lands only if this check passes: `" + settings.check() + "`");
    }
    return rules;
  }

  private List<String> unfinished() {
    List<Task> tasks = board.queries().summary().unfinished();
    List<String> lines = new ArrayList<>();
    for (Task task : tasks.subList(0, Math.min(tasks.size(), MOST_TASKS))) {
      List<String> paths = task.spec().paths();
      lines.add(
          Names.oneLine(task.id() + ": " + Wire.clip(task.title(), 200))
              + " ("
              + Wire.word(task.status())
              + (paths.isEmpty() ? "" : "; changes " + Notices.some(paths))
              + ")");
    }
    if (tasks.size() > MOST_TASKS) {
      lines.add("And " + (tasks.size() - MOST_TASKS) + " more.");
    }
    return lines;
  }

  private List<String> finishedIds() {
    String ids =
        board
            .queries()
            .finished(TaskFilter.builder().build(), PageRequest.first(MOST_TASKS))
            .items()
            .stream()
            .map(task -> Names.oneLine(task.id()))
            .collect(joining(", "));
    return ids.isEmpty() ? List.of() : List.of(ids);
  }
}
