package dev.agentlaunchpad.board.cli.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Subscription;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.cli.terminal.Output;
import dev.agentlaunchpad.board.cli.terminal.Style;
import dev.agentlaunchpad.board.cli.terminal.Text;
import dev.agentlaunchpad.board.cli.view.Overview;
import dev.agentlaunchpad.board.cli.view.Words;
import dev.agentlaunchpad.board.cli.work.NoticeText;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.RunState;
import dev.agentlaunchpad.board.runner.Runner;
import dev.agentlaunchpad.board.runner.Spent;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  private final Instant started = Instant.now();
  private final Subscription runs;
  private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();

  private final Map<String, Spent> spent = new HashMap<>();
  private Spent total = Spent.NOTHING;

  private @Nullable Summary summary;
  private long summarySequence = -1;
  private int linesDrawn;
  private boolean isClosed;

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with the executor.
  LiveView(Board board, Runner runner, long sequence, Output out) {
    this.runner = runner;
    this.board = board;
    this.out = out;
    runs =
        board
            .queries()
            .follow(EventFilter.builder().type(EventType.RAN).build(), sequence, this::count);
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
    out.line(Text.of(Style.DIM, clock(Instant.now()) + "  ").add(line));
    draw();
  }

  @Override
  public void close() {
    runs.close();
    painter.shutdown();
    synchronized (this) {
      isClosed = true;
      erase();
      out.flush();
    }
  }

  private synchronized void count(Event run) {
    total = total.plus(run);
    String agent = String.valueOf(run.actor());
    spent.put(agent, spent.getOrDefault(agent, Spent.NOTHING).plus(run));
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
    lines.add(
        Overview.bar(done, planned)
            .add(Style.BOLD, "  " + done + " of " + planned + " done")
            .add("  " + since(started) + "  " + total.costText()));
    RunState state = runner.state();
    state.activities().stream().limit(MOST_ROWS).map(this::row).forEach(lines::add);
    lines.add(Text.of(Style.CYAN, "queue").fit(10).add(queue(state.queue())));
    List<String> needy = board.needsAttention().stream().map(Task::id).toList();
    if (!needy.isEmpty()) {
      lines.add(Text.of(Style.YELLOW, "Needs a person: " + Words.some(needy)));
    }
    state
        .pauses()
        .forEach(
            (agent, end) ->
                lines.add(Text.of(Style.YELLOW, agent + " is paused until " + clock(end) + ".")));
    String waiting = state.waitingFor();
    if (waiting != null) {
      lines.add(Text.of(Style.DIM, waiting));
    }
    return lines;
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

  private Text row(RunState.Activity activity) {
    boolean isIdle = activity.step() == RunState.Step.IDLE;
    Spent own = spent.get(activity.agentId());
    return Text.of(Style.CYAN, activity.name())
        .fit(10)
        .add(doing(activity).fit(Math.max(10, Math.min(56, out.width() - 36))))
        .add(Text.of("  " + (isIdle ? "" : since(activity.since()))).fit(11))
        .add(own == null ? "" : own.costText());
  }

  private static Text doing(RunState.Activity activity) {
    Task task = activity.task();
    String what = task == null ? "the target" : task.id() + "  " + task.title();

    return switch (activity.step()) {
      case IDLE -> Text.of(Style.DIM, "idle");
      case ATTEMPT -> Text.of(what);
      case CHECK -> Text.of("Checking " + what);
      case REVIEW -> Text.of("Reviewing " + what);
    };
  }

  private static String since(Instant start) {
    return Words.duration(Duration.between(start, Instant.now()));
  }

  private static String clock(Instant time) {
    return String.format(Locale.ROOT, "%tT", time.atZone(ZoneId.systemDefault()));
  }
}
