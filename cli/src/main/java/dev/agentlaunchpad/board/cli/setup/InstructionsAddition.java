package dev.agentlaunchpad.board.cli.setup;

import dev.agentlaunchpad.board.internal.PlanningAdvice;
import dev.agentlaunchpad.board.mcp.ToolSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The marked section of a Markdown file that teaches agents the loop. */
record InstructionsAddition(ToolSelection tools) implements Addition {
  private static final String BEGIN = "<!-- taskboard:begin -->";
  private static final String END = "<!-- taskboard:end -->";

  @Override
  public String text() {
    return BEGIN + "\n" + body() + END + "\n";
  }

  private String body() {
    StringJoiner text = new StringJoiner("\n", "", "\n");
    text.add("## Taskboard\n");
    text.add(
        "This project's tasks are on a board that agents share, through the MCP server `taskboard`.");
    text.add(
        "If your prompt gives you a task and a result file, do only that task, report in that file and skip the rest of this section: call none of the board's tools.");
    text.add("\nOtherwise, when asked to work from the board:\n");
    if (offers("claim_next", "renew", "complete")) {
      text.add("1. Call `claim_next`, and read the task and its brief.");
      text.add(
          "2. Do the work. Call `renew` before `lease_expires_at`, and heed any `new_comments`.");
      text.add(
          "3. Run the project's checks and commit. Call `complete` with a summary, the commit and evidence for each criterion.");
      text.add(
          "4. Repeat. With no task, stop, unless the reason is `waiting`: then ask again with `wait_seconds`.");
    } else {
      text.add("Follow that server's instructions, and hold a task's lease before you work on it.");
    }
    List<String> others = new ArrayList<>();
    addIfOffered(others, "release", "`release` a task that you cannot finish");
    addIfOffered(others, "block", "`block` one that needs a person");
    addIfOffered(others, "split", "`split` one that is too large");
    addIfOffered(others, "file_task", "`file_task` other work that you find");
    if (!others.isEmpty()) {
      text.add("\nYou can " + String.join("; ", others) + ".");
    }
    if (offers("add_tasks")) {
      text.add("\nWhen asked to plan work for the board, add it in one call of `add_tasks`:\n");
      PlanningAdvice.RULES.forEach(rule -> text.add("- " + rule));
    }
    return text.toString();
  }

  @Override
  public String applyTo(String content) throws Unsafe {
    List<Integer> begins = linesOf(BEGIN, content);
    List<Integer> ends = linesOf(END, content);
    if (begins.isEmpty() && ends.isEmpty()) {
      return Addition.append(content, text());
    }
    if (begins.size() != 1 || ends.size() != 1 || ends.get(0) < begins.get(0)) {
      throw new Unsafe("its marks " + BEGIN + " and " + END + " are not one pair");
    }
    return content.substring(0, begins.get(0))
        + BEGIN
        + "\n"
        + body()
        + content.substring(ends.get(0));
  }

  /** Where the lines start that hold this mark alone. */
  private static List<Integer> linesOf(String mark, String content) {
    return Pattern.compile("(?m)^" + Pattern.quote(mark) + "[ \\t]*$")
        .matcher(content)
        .results()
        .map(MatchResult::start)
        .toList();
  }

  private boolean offers(String... names) {
    return Stream.of(names).allMatch(tools::contains);
  }

  private void addIfOffered(List<String> phrases, String tool, String phrase) {
    if (tools.contains(tool)) {
      phrases.add(phrase);
    }
  }
}
