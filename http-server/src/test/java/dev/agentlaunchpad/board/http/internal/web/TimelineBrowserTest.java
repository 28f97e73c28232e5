package dev.agentlaunchpad.board.http.internal.web;

import dev.agentlaunchpad.board.Usage;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TimelineBrowserTest extends InABrowser {
  private static final int TASKS = 2000;
  private static final int JOBS = 32;

  @Test
  void largeRunFitsTheScreenAndNamesItsTasksWhenZoomed() {
    board.sideTable("latest-run").update("start", unused -> Optional.of("0"));
    addMany(TASKS);
    for (int i = 0; i < TASKS + JOBS; i++) {
      String job = "host/job-" + (i % JOBS + 1);
      if (i >= JOBS) {
        String done = "t%03d".formatted(i - JOBS);
        board.worker(job).recordRun(done, null, Duration.ofMinutes(5), Usage.UNKNOWN, null);
        board.submit(done, job, COMMIT);
      }
      if (i < TASKS) {
        board.claim("t%03d".formatted(i), job);
      }
      pass(Duration.ofSeconds(10));
    }

    open("?view=run");
    browser.holds("document.querySelectorAll('[data-key^=job] .span').length === " + TASKS);
    browser.sees(".row:is(:nth-child(4), :last-child) > bdi", "job-2", "job-32");
    browser.holds("$('.gantt').scrollWidth === $('.gantt').clientWidth");

    browser.click(".history .tabs a:nth-child(2)");
    browser.sees("[data-task=t000] text", "t000");
    browser.click(".span[data-task=t000]");
    browser.sees(".panel h2", "Title of t000");
  }
}
