package dev.agentlaunchpad.board.cli.run;

import static dev.agentlaunchpad.board.internal.Json.object;
import static java.util.Objects.requireNonNull;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.cli.command.Call;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.work.NoticeText;
import dev.agentlaunchpad.board.internal.Json;
import dev.agentlaunchpad.board.internal.Wire;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.Report;
import dev.agentlaunchpad.board.runner.Runner;
import org.jspecify.annotations.Nullable;

/** Shows a run: live on a terminal, and elsewhere as a line of text or JSON for each notice. */
final class RunDisplay implements AutoCloseable {
  private final Call call;
  private final Output out;
  private volatile @Nullable LiveView live;
  private volatile @Nullable String stopReason;

  RunDisplay(Call call) {
    this.call = call;
    this.out = call.out();
  }

  void start(Board board, Runner runner) {
    if (out.isTerminal()
        && !call.wantsJson()
        && !"dumb".equals(call.environment().variable("TERM"))) {
      live = new LiveView(board, runner, out);
    }
  }

  void show(Notice notice) {
    if (notice.kind() == Notice.Kind.STOPPING) {
      stopReason = notice.message();
    }
    if (notice.kind() == Notice.Kind.FAILED && notice.taskId() == null) {
      // The refusal that follows is one line, so the check's output comes before it.
      close();
      call.terminal().err().paragraph("  ", requireNonNull(notice.reason()));
      return;
    }
    LiveView view = live;
    if (view != null) {
      view.show(notice);
      return;
    }
    if (call.wantsJson()) {
      out.line(
          Json.text(
              object(
                  "event",
                  Wire.word(notice.kind()),
                  "time",
                  Wire.time(notice.time()),
                  "agent_id",
                  notice.agentId(),
                  "task_id",
                  notice.taskId(),
                  "message",
                  notice.message())));
    } else {
      out.line(Text.of(Wire.time(notice.time()) + "  ").add(NoticeText.line(notice)));
    }
    out.flush();
  }

  /** A warning of the board's, which would tear a live view if it went to stderr. */
  void warn(String message) {
    LiveView view = live;
    if (view == null) {
      call.terminal().warn(message);
    } else {
      view.print(Text.of(Style.YELLOW, message));
    }
  }

  void end(Report report) {
    if (call.wantsJson()) {
      var line = object("event", "report", "stopped", stopReason);
      line.putAll(ReportJson.of(report));
      out.line(Json.text(line));
    } else {
      out.blankLine();
      ReportText.print(report, out);
      if (stopReason != null) {
        out.blankLine();
        out.line(Text.of(Style.YELLOW, stopReason));
      }
    }
    out.flush();
  }

  @Override
  public void close() {
    LiveView view = live;
    if (view != null) {
      view.close();
      live = null;
    }
  }
}
