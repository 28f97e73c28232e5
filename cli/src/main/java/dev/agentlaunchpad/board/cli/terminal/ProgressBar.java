package dev.agentlaunchpad.board.cli.terminal;

import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/**
 * A bar on a terminal for work that takes a while, erased at the end. It is drawn by a thread of
 * its own, so that a terminal that is held up does not hold up a transaction.
 */
public final class ProgressBar implements DoubleConsumer, AutoCloseable {
  private static final long FRAME_MILLIS = 200;
  private static final int WIDEST = 40;

  private final Output out;
  private final String label;
  private final CountDownLatch done = new CountDownLatch(1);
  private final Thread painter = new Thread(this::paint, "taskboard-progress");
  private volatile double share;

  /** Shows nothing unless the output is a terminal. */
  public ProgressBar(Output out, String label) {
    this.out = out;
    this.label = label;
  }

  @Override
  public synchronized void accept(double share) {
    this.share = share;
    if (share >= 1) {
      close();
    } else if (out.isTerminal() && painter.getState() == Thread.State.NEW) {
      painter.setDaemon(true);
      painter.start();
    }
  }

  @Override
  public void close() {
    done.countDown();
    try {
      painter.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void paint() {
    String line = "";
    try {
      while (!done.await(FRAME_MILLIS, TimeUnit.MILLISECONDS)) {
        line = frame();
        draw(line);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!line.isEmpty()) {
      draw(" ".repeat(line.length()) + "\r");
    }
  }

  private String frame() {
    double shown = share;
    int cells = Math.max(0, Math.min(WIDEST, out.width() - label.length() - " [] 100% ".length()));
    int full = (int) (shown * cells);
    return String.format(
        Locale.ROOT,
        "%s [%s%s] %3d%%",
        label,
        "#".repeat(full),
        " ".repeat(cells - full),
        (int) (shown * 100));
  }

  private void draw(String line) {
    out.verbatim("\r" + line);
    out.flush();
  }
}
