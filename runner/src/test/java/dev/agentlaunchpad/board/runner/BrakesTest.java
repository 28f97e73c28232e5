package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.impl.Boards;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrakesTest extends OnAProject {
  private static final String NOTE_TURN = "printf $TASKBOARD_TASK_ID >>$T/turns; ";

  private final SettableClock clock = new SettableClock();

  @Test
  void workOfTheSameRankGoesBeforeATaskThatFailed() throws Exception {
    add("a", "b", "c");
    run(runner(NOTE_TURN + "[ $TASKBOARD_TASK_ID = c ] && " + WRITE).attempts(2));
    assertThat(read("turns")).isEqualTo("abcab");
  }

  @Test
  void failuresAndRejectionsTogetherUseUpTheAttempts() throws Exception {
    add("a");
    assertThat(run(NOTE_TURN + "[ -e broken ] || { touch broken; exit 1; }")).isFalse();
    assertThat(read("turns")).isEqualTo("aaa");
    assertThat(board.status("a").reason()).contains("Out of attempts", "test ! -e broken");
  }

  @Test
  void aRetryDelayIsWaitedFor() throws Exception {
    add("a", spec -> spec.retryDelay(Duration.ofMillis(700)));
    assertThat(run("[ -e a ] || { touch a; exit 1; }")).isTrue();
  }

  @Test
  void setbacksOnFiveTasksStopTheRun() throws Exception {
    add("a", "b", "c", "d", "e", "f", "g");
    assertThat(run(NOTE_TURN + "echo no compiler; exit 1")).isFalse();
    assertThat(read("turns")).isEqualTo("abcde");
    assertThat(notices)
        .filteredOn(notice -> notice.kind() == Notice.Kind.STOPPING)
        .singleElement()
        .extracting(Notice::message)
        .asString()
        .contains("no compiler");
  }

  @Test
  void aTaskThatIsDoneBetweenSetbacksKeepsTheRunGoing() throws Exception {
    add("a", "b", "c", "e", "f", "g");
    add("d", spec -> spec.noCode(true));
    run(runner(NOTE_TURN + "[ $TASKBOARD_TASK_ID = d ]").attempts(1));
    assertThat(read("turns")).isEqualTo("abcdefg");
  }

  @Test
  void aSpentBudgetStartsNoAttemptButLetsWorkLand() throws Exception {
    add("a", "b", "c");
    assertThat(
            run(
                runner(WRITE + "; " + result("{'usage': {'cost_usd': 0.6}}"))
                    .budget(BigDecimal.ONE)))
        .isFalse();
    assertThat(filesOn("main")).containsExactly("a", "b", "shared");
  }

  @Test
  void anUnknownCostUnderABudgetStartsNoAttempt() throws Exception {
    add("a", "b");
    run(runner(WRITE).budget(BigDecimal.TEN));
    assertThat(filesOn("main")).containsExactly("a", "shared");
    assertThat(said()).contains("is unknown");
  }

  @Test
  void exit75ReleasesAtNoCostAndPausesEverLonger() throws Exception {
    add("a", "b");
    Running running = start(runner(NOTE_TURN + "exit 75").clock(clock));
    awaitNotice("Pausing for 5s");
    clock.advance(Duration.ofSeconds(5));
    awaitNotice("Pausing for 10s");
    running.stop();
    assertThat(read("turns")).hasSize(2);
    assertThat(board.status("a"))
        .extracting(Task::isReady, Task::setbacks)
        .containsExactly(true, 0);
  }

  @Test
  void aProgramThatCannotStartCostsNoAttempt() throws Exception {
    add("a");
    install("agent", "#!/bin/sh\r\ntrue\r\n");
    assertThat(run(runner().command(List.of("agent")))).isFalse();
    assertThat(said()).contains("agent could not be started");
    assertThat(board.status("a").setbacks()).isZero();
  }

  @Test
  void aBoardThatHasMovedEndsTheRunWithTheCause() throws Exception {
    Boards.Builder inFile =
        Boards.builder().stateFile(folder.resolve("old.json")).createIfMissing(true);
    board.close();
    board = inFile.open();
    Running running = runUntilIdle(runner(WRITE).stay(true));
    inFile.migrate(folder.resolve("new.json").toString());
    assertThatThrownBy(running::finish)
        .cause()
        .isInstanceOf(BoardException.class)
        .hasMessageContaining("moved");
  }

  @Test
  void noticesHaveTheClocksTime() throws Exception {
    add("a");
    assertAllLands(runner(WRITE).clock(clock));
    assertThat(notices).extracting(Notice::time).containsOnly(clock.instant());
  }

  @Test
  void withStayItTakesTasksThatComeLater() throws Exception {
    start(runner(WRITE).stay(true));
    awaitNotice("Waiting for new tasks");
    add("a");
    awaitNotice("Landed a");
    assertThat(filesOn("main")).contains("a");
  }
}
