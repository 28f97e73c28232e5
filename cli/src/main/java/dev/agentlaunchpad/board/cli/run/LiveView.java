package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Overview;
import dev.agentlaunchpad.board.cli.view.RunText;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.cli.work.NoticeText;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A block at the foot of the terminal that is drawn again and again. What has happened scrolls
 * above it.
 */
final class LiveView implements AutoCloseable {
  private static final long FRAME_MILLIS = 250;

  /** The block has to fit the screen, or the cursor cannot get back to its top. */
  private static final int MOST_ROWS = 16;

  private final Board board;
  private final Runner runner;
  private final Output out;

  private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();

  private @Nullable Summary summary;
  private long summarySequence = -1;
  private int linesDrawn;
  private boolean isClosed;

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the executor.
  LiveView(Board board, Runner runner, Output out) {
    this.runner = runner;
    this.board = board;
    this.out = out;

    painter.scheduleWithFixedDelay(this::refresh, 0, FRAME_MILLIS, TimeUnit.MILLISECONDS);
  }

  synchronized void show(Notice notice) {
    boolean isPassing =
        switch (notice.kind()) {
          case READY, CLAIMED, CHECKING, REVIEWING, LANDING, HANDED_IN -> true;
          case WAITING -> notice.agentId() == null;
          default -> false;
        };
    if (!isPassing) {
      print(NoticeText.message(notice));
    }
  }

  /** A line that stays. */
  synchronized void print(Text line) {
    erase();
    out.line(Text.of(Style.DIM, RunText.clock(Instant.now()) + "  ").add(line));
    draw();
  }

  @Override
  public void close() {

    painter.shutdown();
    synchronized (this) {
      isClosed = true;
      erase();
      out.flush();
    }
  }

  /** Reads the board outside the lock, so that a store which is away holds up no job. */
  private void refresh() {
    Summary fresh = null;
    try {
      long sequence = board.queries().lastSequence();
      fresh = sequence == summarySequence ? null : board.queries().summary();
      summarySequence = sequence;
    } catch (BoardException ignored) {
      // The runner says so; the last figures stand meanwhile.
    }
    synchronized (this) {
      summary = fresh == null ? summary : fresh;
      erase();
      draw();
    }
  }

  private void erase() {
    if (linesDrawn > 0) {
      out.verbatim("\r\033[" + linesDrawn + "A\033[J");
    }
    linesDrawn = 0;
  }

  private void draw() {
    if (!isClosed && summary != null) {
      List<Text> lines = lines(summary);
      // A line that wrapped would count twice.
      lines.forEach(line -> out.line(line.clip(out.width() - 1)));
      linesDrawn = lines.size();
    }
    out.flush();
  }

  private List<Text> lines(Summary board) {
    int done = board.count(Status.SUBMITTED);
    int planned = board.total() - board.count(Status.CANCELLED);
    List<Text> lines = new ArrayList<>(List.of(Text.EMPTY));
    RunState run = runner.state();
    Instant now = Instant.now();
    lines.add(
        Overview.bar(done, planned)
            .add(Style.BOLD, "  " + done + " of " + planned + " done")
            .add("  " + RunText.since(run.startedAt(), now) + "  " + run.cost()));
    lines.addAll(RunText.lines(run, now, out.width(), MOST_ROWS));
    List<String> needy = board.needsAttention().stream().map(Task::id).toList();
    if (!needy.isEmpty()) {
      lines.add(Text.of(Style.YELLOW, "Needs a person: " + Words.some(needy)));
    }
    return lines;
  }
}
