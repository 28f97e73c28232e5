package dev.agentlaunchpad.board.http.internal.web;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.impl.Boards;
import dev.agentlaunchpad.board.runner.Runner;
import dev.agentlaunchpad.board.runner.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A real run, whose agents do what the test tells them, step by step. */
class RunBrowserTest extends InABrowser {
  private static final String AGENT =
      """
      echo "Starting $TASKBOARD_TASK_ID"
      order=$0/$TASKBOARD_TASK_ID.sh
      while :; do
        until [ -f "$order" ]; do sleep 0.05; done
        step=$(cat "$order") && rm "$order" && eval "$step"
      done""";

  @TempDir Path outside;
  private Runner runner;
  private FutureTask<Boolean> run;

  @Override
  Boards.Builder builder() {
    return super.builder().clock(Clock.systemUTC());
  }

  @BeforeEach
  void makeTheProject() throws Exception {
    git(folder, "init", "--initial-branch=main");
    Files.writeString(folder.resolve(".gitignore"), "board.json*\n");
    git(folder, "add", ".gitignore");
    git(folder, "commit", "--message=Start");
  }

  @AfterEach
  void endTheRun() throws Exception {
    if (runner != null) {
      runner.stop();
      run.get(30, SECONDS);
    }
  }

  @Test
  void personSteersARunFromThePageAlone() throws Exception {
    add(task("a").priority(1).review(true), task("b").priority(2), task("c").priority(3));
    openAsOperator("?view=run");
    browser.sees(".empty h2", "No run is live");
    start(2);
    browser.holds("$('.jobs').textContent.match(/Starting [ab]/g).length === 2");

    browser.click("[data-command=pause]");
    browser.sees(".tabs .badge", "Paused");
    browser.click(".jobs [data-action=stop][data-task=b]");
    confirm();
    browser.sees(".jobs .id", "a");
    assertThat(board.status("b").status()).isEqualTo(Status.BLOCKED);

    tell("a", "echo wrong >a; exit");
    browser.type("1");
    browser.click("#needs [data-key=a] .title");
    browser.sees(".diff ins", "+wrong\n");
    browser.click(".diff ins");
    browser.type("Make it right");
    browser.click(".panel [data-action=reject]");
    confirm();
    browser.sees(".panel .badge", "Ready");
    assertThat(board.status("c").status()).isEqualTo(Status.OPEN);

    browser.type(Keys.ESCAPE, "4");
    browser.click("[data-command=resume]");
    browser.fill("jobs", "3", Keys.ENTER);
    browser.sees(".tabs .badge", "Running");
    browser.seesMatch(".live-run > header", "3 jobs");
    tell("a", "grep -q 'Make it right' \"$TASKBOARD_PROMPT\" && echo right >a; exit");
    browser.type("1");
    browser.click("#needs [data-key=a] .title");
    browser.sees(".diff ins", "+right\n");
    browser.click(".panel [data-action=approve]");
    confirm();
    browser.sees(".panel .badge", "Done");
    assertThat(git(folder, "show", "main:a")).isEqualTo("right");

    browser.click(".panel [data-action=revert]");
    browser.fill("reason", "Too slow");
    confirm();
    browser.sees(".panel > header .id", "T1");
    browser.sees(".diff del", "-right\n");
    browser.click(".panel [data-action=approve]");
    confirm();
    browser.sees(".panel .badge", "Done");
    assertThat(git(folder, "ls-tree", "--name-only", "main")).isEqualTo(".gitignore");
  }

  @Test
  void logAndChangesGrowAsTextWhileTheAgentWorks() throws Exception {
    add(task("a"));
    start(1);
    open("?view=run");
    browser.click(".jobs a");
    browser.sees(".so-far p", "No file has changed.");

    tell("a", "echo one >file; printf '<b>\\033[31mred\\033[0m</b>\\n'");
    browser.sees("[data-step=attempt] .doing", "<b>red</b>");
    browser.sees(".log span:not(.heading)", "Starting a\n", "<b>red</b>\n");
    browser.sees(".so-far ins", "+one\n");

    tell("a", "echo two >>file; seq 30000");
    browser.sees(".so-far ins", "+one\n", "+two\n");
    browser.sees(".log span:is(:first-child, :last-child)", "29001\n", "30000\n");
    browser.holds("$('.log').dataset.note");
    browser.hasInSight(".log span:last-child");
  }

  @Test
  void changesThatGitCannotTakeSayWhy() throws Exception {
    add(task("a"));
    start(1);
    open("?task=a");

    tell("a", "git init -q vendor");

    browser.seesMatch(".so-far", "vendor is a git repository of its own");
  }

  @Test
  void headerFitsTheSmallestPhone() throws Exception {
    add(task("a"));
    start(1);
    open("", 320);

    browser.holds("$('.tabs .badge') && document.body.scrollWidth <= 320");
  }

  @Test
  void queuedWorkCanBeStopped() throws Exception {
    add(task("a"));
    start(1);
    openAsOperator("?view=run");
    tell("a", "touch slow; exit");
    browser.sees(".queue .badge", "Checking");
    browser.sees("[data-step=check] .id", "a");

    browser.click(".queue [data-action=stop]");
    browser.seesVanish(".queue li", this::confirm);
    assertThat(board.status("a").status()).isEqualTo(Status.BLOCKED);
  }

  @Test
  void timelineOutlivesItsRun() throws Exception {
    add(task("a").priority(1), task("aside"), task("b", "a"));
    start(2);
    open("?view=run");
    tell("aside", "touch aside; exit");
    browser.sees(".chain a", "aside");
    tell("a", "touch a; exit");
    tell("b", "touch b; exit");
    browser.sees(".chain a", "a", "b");

    browser.seesVanish(".tabs .badge", runner::stop);
    browser.reload();
    browser.sees(".run h2", "No run is live", "Timeline of the latest run");
    browser.sees(".row > bdi", "", "Critical path", "job-1", "job-2", "check-1");
    browser.holds("$('[data-key^=job] [data-task=a][data-critical]')");
    browser.holds("$('[data-key^=job] [data-task=aside]:not([data-critical])')");
    browser.click("[data-key^=job] [data-task=a]");
    browser.click(".logged summary");
    browser.seesMatch(".log", "Starting a");
  }

  @Test
  void agentThatMeetsALimitIsShownWithItsWait() throws Exception {
    add(task("a"));
    start(1);
    open("?view=run");

    tell("a", "exit 75");

    browser.seesMatch(".live-run", "tries again in 0:0\\d");
  }

  @Test
  void otherViewsLearnOfAPause() throws Exception {
    add(task("a"));
    start(1);
    open("");
    browser.sees(".tabs .badge", "Running");

    Runs.of(board).pause();

    browser.sees(".tabs .badge", "Paused");
  }

  @Test
  void readOnlyBoardShowsTheRunWithoutButtons() throws Exception {
    add(task("a"));
    start(1);
    serveReadOnly();
    open("?view=run");

    browser.sees("[data-step=attempt] .doing", "Starting a");
    browser.holds("!$('.run button')");
  }

  @Test
  void viewHasNoSeriousFaultOnAnyScreen() throws Exception {
    String axe = AccessibilityTest.axe();
    add(task("a"), task("b", "a"), task("c", "a"));
    start(2);
    tell("a", "touch a; exit");
    tell("b", "echo '> Edit b'; echo '! Failed'; echo b >b");
    tell("c", "touch slow; exit");
    for (int width : List.of(DESKTOP, PHONE)) {
      open("?view=run", width);
      browser.run(axe);
      browser.holds("$('.chain') && $('.queue')");
      browser.holds("[document.body, $('main')].every(e => e.scrollWidth <= e.clientWidth)");
      AccessibilityTest.checkBothThemes(browser);
      browser.click(".jobs [data-stop=b]");
      browser.holds("$('.log .mishap') && $('.so-far ins')");
      AccessibilityTest.checkBothThemes(browser);
    }
  }

  private void start(int jobs) {
    runner =
        Runner.builder(board, folder)
            .command(List.of("sh", "-c", AGENT, outside.toString()))
            .check("while [ -f slow ]; do sleep 0.05; done")
            .jobs(jobs)
            .checks(1)
            .stay(true)
            .workspaces(outside.resolve("workspaces"))
            .build();
    run = new FutureTask<>(runner::run);
    new Thread(run).start();
  }

  /** Has this task's agent run a line of shell, now or as soon as it has started. */
  private void tell(String taskId, String line) throws IOException {
    Files.move(Files.writeString(outside.resolve("next"), line), outside.resolve(taskId + ".sh"));
  }
}
