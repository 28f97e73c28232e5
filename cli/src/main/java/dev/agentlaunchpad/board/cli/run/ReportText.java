package dev.agentlaunchpad.board.cli.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Table;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Overview;
import dev.agentlaunchpad.board.cli.view.TaskText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.CriticalPath;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.Spent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A report for people. A long list is cut to its most telling rows. */
final class ReportText {
  private static final int MOST_ROWS = 20;

  private ReportText() {}

  static void print(Report report, Output out) {
    Overview.print(report.summary(), out);
    List<Report.Done> landed =
        report.done().stream().filter(task -> task.landedCommit() != null).toList();
    latest(
        "Landed",
        landed,
        out,
        (table, task) ->
            table.row(
                TaskText.id(task.taskId()),
                requireNonNull(task.landedCommit()).substring(0, 7),
                task.title(),
                requireNonNullElse(task.pullRequest(), "")));
    List<Report.Done> others =
        report.done().stream().filter(task -> task.landedCommit() == null).toList();
    latest(
        "Done without landing",
        others,
        out,
        (table, task) -> table.row(TaskText.id(task.taskId()), task.title()));
    latest(
        "Sent back",
        report.setbacks(),
        out,
        (table, setback) ->
            table.row(
                TaskText.id(requireNonNull(setback.taskId())),
                Wire.word(setback.type())
                    + (setback.gate() == null ? "" : " at " + Wire.word(setback.gate())),
                Report.gist(setback)));

    latest(
        "Denied, and how to allow it",
        report.denials(),
        out,
        (table, denial) -> table.row(fix(denial), denial.what(), Words.some(denial.taskIds())));
    spending("By task", report.byTask(), out);
    spending("By parent", report.byParent(), out);
    spending("By agent", report.byAgent(), out);
    if (!report.byTask().isEmpty()) {
      out.blankLine();
      Spent total = report.total();
      out.line(
          Text.of(Style.BOLD, "In all: ")
              .add(
                  Words.count(total.attempts(), "attempt")
                      + ", "
                      + Words.duration(total.time())
                      + " of running time"
                      + (total.costText().isEmpty() ? "" : ", " + total.costText())));
      printChecks(report, out);
      printTime(report.criticalPath(), out);
    }
  }

  private static String fix(Report.Denial denial) {
    return denial.allow().isEmpty()
        ? "in the agent's settings"
        : denial.allow().stream()
            .map(pattern -> "--allow " + Wire.shellWord(pattern))
            .collect(joining(" "));
  }

  private static void printChecks(Report report, Output out) {
    int all = report.checks().values().stream().mapToInt(Integer::intValue).sum();
    if (all > 0) {
      String results =
          report.checks().entrySet().stream()
              .map(result -> result.getValue() + " " + Wire.word(result.getKey()))
              .collect(joining(", "));
      out.line(Text.of(Style.BOLD, "Checks: ").add(all + " (" + results + ")"));
    }
    List<String> flaky = report.flakyChecks().stream().map(Event::taskId).distinct().toList();
    if (!flaky.isEmpty()) {
      out.line(
          Text.of(Style.BOLD, "Flaky: ")
              .add("the check failed and then passed on the same commit of " + Words.some(flaky)));
    }
  }

  private static void printTime(CriticalPath path, Output out) {
    // Parts under a twentieth are left out, to keep the line short.
    String parts =
        Stream.of(CriticalPath.Kind.values())
            .filter(kind -> path.time(kind).multipliedBy(20).compareTo(path.time()) > 0)
            .map(
                kind ->
                    100 * path.time(kind).toMillis() / path.time().toMillis() + "% " + words(kind))
            .collect(joining(", "));
    if (!parts.isEmpty()) {
      out.line(
          Text.of(Style.BOLD, "Critical path: ")
              .add(Words.duration(path.time()) + " through " + Words.some(path.taskIds())));
      out.line(Text.of("  " + parts));
    }
    CriticalPath.Advice advice = path.advice();
    if (advice != null) {
      out.line(Text.of(Style.BOLD, "Faster with: ").add(words(advice)));
    }
  }

  private static String words(CriticalPath.Kind kind) {
    return switch (kind) {
      case ATTEMPT -> "attempts";
      case CHECK -> "checks";
      case REVIEW -> "reviews";
      case WAITING_FOR_JOB -> "waiting for a job";
      case WAITING_IN_QUEUE -> "waiting in the queue";
      case WAITING_FOR_PERSON -> "waiting for a person";
      case IDLE -> "with no agent or check running";
    };
  }

  private static String words(CriticalPath.Advice advice) {
    return switch (advice) {
      case MORE_JOBS -> "more jobs (--jobs)";
      case MORE_CHECKS -> "more checks at once (--checks)";
      case WIDER_PLAN -> "a wider plan, in which fewer of these tasks wait for each other";
    };
  }

  private static void spending(String title, Map<String, Spent> rows, Output out) {
    List<Map.Entry<String, Spent>> longest =
        rows.entrySet().stream()
            .sorted(
                Comparator.comparing((Map.Entry<String, Spent> row) -> row.getValue().time())
                    .reversed())
            .limit(MOST_ROWS)
            .toList();
    section(
        title,
        longest,
        rows.size(),
        out,
        (table, row) -> {
          Spent spent = row.getValue();
          table.row(
              TaskText.id(row.getKey()),
              spent.attempts() == 0 ? "" : Words.count(spent.attempts(), "attempt"),
              Words.duration(spent.time()),
              spent.costText());
        });
  }

  private static <T> void section(
      String title, List<T> shown, int all, Output out, BiConsumer<Table, T> row) {
    if (shown.isEmpty()) {
      return;
    }
    out.heading(title);
    Table table = new Table().indented().keepWhole(0);
    shown.forEach(item -> row.accept(table, item));
    table.print(out);
    if (all > shown.size()) {
      out.line(
          Text.of(
              Style.DIM,
              "  and " + (all - shown.size()) + " more; `taskboard report --json` has all."));
    }
  }

  private static <T> void latest(String title, List<T> all, Output out, BiConsumer<Table, T> row) {
    section(
        title, all.subList(Math.max(0, all.size() - MOST_ROWS), all.size()), all.size(), out, row);
  }
}
