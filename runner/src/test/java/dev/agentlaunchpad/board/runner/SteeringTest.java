package dev.agentlaunchpad.board.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SteeringTest extends OnAProject {
  /** An agent that waits at a point named for its task. */
  private static final String WAITS = pauseAt("$TASKBOARD_TASK_ID") + "; " + WRITE;

  @Test
  void anotherProcessSeesWhatEachAgentIsDoing() throws Exception {
    add("a");
    start(runner("echo Reading the grammar; " + WAITS));

    await(() -> published().stream().anyMatch(job -> "Reading the grammar".equals(job.action())));

    assertThat(published())
        .filteredOn(activity -> activity.step() == RunState.Step.ATTEMPT)
        .singleElement()
        .satisfies(job -> assertThat(job.task().id()).isEqualTo("a"));
  }

  @Test
  void aSecretInAnActionIsMasked() throws Exception {
    variables.put("API_TOKEN", "s3cr3t-value-1234");
    add("a");
    start(runner("echo using $API_TOKEN now; " + WAITS));

    await(() -> published().stream().anyMatch(job -> job.action() != null));

    assertThat(runs().live().get(0).toFields().toString())
        .contains("using")
        .doesNotContain("s3cr3t");
  }

  @Test
  void theCostOfFinishedAttemptsIsPublished() throws Exception {
    add("a");
    start(runner(WRITE + "; " + result("{'usage': {'cost_usd': 0.25}}")).stay(true));

    await(() -> runs().live().stream().anyMatch(run -> run.cost().equals("$0.25")));

    assertThat(published()).extracting(RunState.Activity::cost).contains("$0.25");
  }

  @Test
  void publishingMakesNoEvents() throws Exception {
    add("a");
    start(runner(pauseAt("one") + "; echo Editing; " + WAITS));
    awaitPoint("one");
    long before = board.queries().lastSequence();

    resume("one");
    await(() -> published().stream().anyMatch(job -> "Editing".equals(job.action())));

    assertThat(board.queries().lastSequence()).isEqualTo(before);
  }

  @Test
  void aRunThatHasEndedLeavesNothing() throws Exception {
    add("a");
    Running running = start(runner(WAITS));
    awaitPoint("a");
    runs().pause();
    resume("a");

    assertThat(running.finish()).isTrue();
    assertThat(board.sideTable("runs").entries()).isEmpty();
    assertThat(board.sideTable("run-orders").entries()).isEmpty();
  }

  @Test
  void aKilledRunIsNotLive() throws Exception {
    add("a");
    Running running = start(runner(WAITS));
    awaitPoint("a");
    Map<String, String> left = board.sideTable("runs").entries();
    running.stop();

    left.forEach((key, entry) -> board.sideTable("runs").update(key, none -> Optional.of(entry)));

    assertThat(left).hasSize(1);
    assertThat(runs().live()).isEmpty();
  }

  @Test
  void ordersForNoRunAreRefused() {
    assertThatThrownBy(() -> runs().pause()).hasMessageContaining("No run is live");
    assertThatThrownBy(() -> runs().resume(2)).hasMessageContaining("No run is live");
  }

  @Test
  void aPauseLetsWorkUnderWayLandAndStartsNoMore() throws Exception {
    add("a", "b");
    Running running = start(runner(WAITS));
    awaitPoint("a");

    assertThat(runs().pause()).singleElement().matches(RunState::isPaused);
    resume("a");
    resume("b");
    awaitNotice("Paused");

    assertThat(status("a")).isEqualTo(Status.SUBMITTED);
    assertThat(events("b", EventType.CLAIMED)).isEmpty();
    runs().resume(null);
    assertThat(running.finish()).isTrue();
  }

  @Test
  void aNewRunIsNotPaused() throws Exception {
    add("a");
    Running first = start(runner(WAITS));
    awaitPoint("a");
    runs().pause();
    first.stop();

    assertThat(run(WRITE)).isTrue();
  }

  @Test
  void moreJobsStartAtOnce() throws Exception {
    add("a", "b", "c");
    start(runner(WAITS));
    awaitPoint("a");

    runs().resume(3);
    awaitPoint("b");
    awaitPoint("c");

    assertThat(board.queries().summary().inProgress()).hasSize(3);
  }

  @Test
  void fewerJobsHoldBackTheNextAttempt() throws Exception {
    add("a", "b", "c");
    start(runner(WAITS).jobs(2));
    awaitPoint("a");
    awaitPoint("b");

    runs().resume(1);
    resume("a");
    awaitNotice("Landed a");

    assertThat(status("c")).isEqualTo(Status.OPEN);
    resume("b");
    awaitPoint("c");
  }

  @Test
  void aRunWithoutAgentsIsGivenNoJobs() throws Exception {
    runUntilIdle(runner().jobs(0).stay(true));

    assertThatThrownBy(() -> runs().resume(2)).hasMessageContaining("no agent");
  }

  private Runs runs() {
    return Runs.of(board);
  }

  private List<RunState.Activity> published() {
    return runs().live().stream().flatMap(run -> run.activities().stream()).toList();
  }
}
