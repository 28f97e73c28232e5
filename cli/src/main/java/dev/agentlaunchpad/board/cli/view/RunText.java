package dev.agentlaunchpad.board.cli.view;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.runner.RunState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run's jobs, its queue and what it waits for. */
public final class RunText {
  private RunText() {}

  /** As {@code status} shows a run of any process. */
  public static void print(RunState run, Instant now, Output out) {
    String jobs = Words.count(run.jobs(), "job");
    out.heading(
        TaskText.joined("Run " + run.name(), jobs, since(run.startedAt(), now), run.cost()));
    lines(run, now, out.width() - 2, Integer.MAX_VALUE)
        .forEach(line -> out.line(Text.of("  ").add(line)));
  }

  /** Where not all activities fit, the idle ones are left out first. */
  public static List<Text> lines(RunState run, Instant now, int width, int mostRows) {
    List<RunState.Activity> all = run.activities();
    List<RunState.Activity> shown =
        all.stream()
            .filter(activity -> all.size() <= mostRows || activity.step() != RunState.Step.IDLE)
            .toList();
    List<Text> lines = new ArrayList<>();
    shown.stream().limit(mostRows).forEach(activity -> lines.add(row(activity, now, width)));
    if (shown.size() > mostRows) {
      lines.add(Text.of(Style.DIM, "and " + (shown.size() - mostRows) + " more at work"));
    }
    lines.add(Text.of(Style.CYAN, "queue").fit(10).add(queue(run.queue())));
    run.pauses()
        .forEach(
            (agent, end) ->
                lines.add(Text.of(Style.YELLOW, agent + " is paused until " + clock(end) + ".")));
    String waiting = run.waitingFor();
    if (run.isPaused()) {
      lines.add(Text.of(Style.YELLOW, "Paused: no attempt starts until `taskboard resume`."));
    } else if (waiting != null) {
      lines.add(Text.of(Style.DIM, waiting));
    }
    return lines;
  }

  public static String since(Instant start, Instant now) {
    return Words.duration(Duration.between(start, now.isBefore(start) ? start : now));
  }

  public static String clock(Instant time) {
    return String.format(Locale.ROOT, "%tT", time.atZone(ZoneId.systemDefault()));
  }

  private static Text queue(List<RunState.Queued> entries) {
    Text line = entries.isEmpty() ? Text.of(Style.DIM, "empty") : Text.EMPTY;
    for (RunState.Queued entry : entries) {
      String id = entry.task().id();
      line =
          line.add(
                  switch (entry.stage()) {
                    case WAITING -> Text.of(Style.DIM, id);
                    case CHECKING -> Text.of(id + " (checking)");
                    case PASSED -> Text.of(Style.GREEN, id + " (passed)");
                    case FAILING -> Text.of(Style.RED, id + " (failing)");
                    case ASIDE -> Text.of(Style.YELLOW, id + " (aside)");
                  })
              .add("  ");
    }
    return line;
  }

  private static Text row(RunState.Activity activity, Instant now, int width) {
    boolean isIdle = activity.step() == RunState.Step.IDLE;
    return Text.of(Style.CYAN, activity.name())
        .fit(10)
        .add(doing(activity).fit(Math.max(10, Math.min(80, width - 30))))
        .add(Text.of("  " + (isIdle ? "" : since(activity.since(), now))).fit(11))
        .add(activity.cost());
  }

  /** The title stands in until the agent has done something. */
  private static Text doing(RunState.Activity activity) {
    Task task = activity.task();
    String what =
        task == null
            ? "the target"
            : task.id() + "  " + requireNonNullElse(activity.action(), task.title());
    return switch (activity.step()) {
      case IDLE -> Text.of(Style.DIM, "idle");
      case ATTEMPT -> Text.of(what);
      case CHECK -> Text.of("Checking " + what);
      case REVIEW -> Text.of("Reviewing " + what);
    };
  }
}
