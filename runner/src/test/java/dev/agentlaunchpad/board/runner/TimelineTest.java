package dev.agentlaunchpad.board.runner;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.runner.CriticalPath.Advice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Times are in seconds. The agent of a task has the task's id. */
class TimelineTest {
  private record Logged(
      @Override Instant time,
      @Override EventType type,
      @Override String actor,
      @Override String taskId,
      @Override Status status,
      @Override Gate gate,
      @Override String text,
      @Override Duration duration,
      @Override CheckResult checkResult)
      implements Event {
    @Override
    public long sequence() {
      return time.getEpochSecond();
    }

    @Override
    public Submission submission() {
      return null;
    }

    @Override
    public Usage usage() {
      return null;
    }
  }

  private final List<Logged> events = new ArrayList<>();
  private final Map<String, List<String>> dependencies = new HashMap<>();

  @Test
  void nothingFinishedIsNoPath() {
    attempt("a", 0, 10);

    assertThat(segments()).isEmpty();
    assertThat(path().advice()).isNull();
  }

  @Test
  void oneTaskNeedsNoAdvice() {
    landed("a", 0, 60, 60, 70);

    assertThat(segments()).containsExactly("a ATTEMPT 0-60", "a CHECK 60-70");
    assertThat(path().advice()).isNull();
  }

  @Test
  void chainIsFollowedThroughTheDependencyThatFinishedLast() {
    landed("quick", 0, 5, 5, 6);
    landed("slow", 0, 20, 20, 22);
    landed("last", 23, 40, 40, 42);
    dependencies.put("last", List.of("quick", "slow", "of an earlier run"));

    assertThat(segments())
        .containsExactly(
            "slow ATTEMPT 0-20",
            "slow CHECK 20-22",
            "last IDLE 22-23",
            "last ATTEMPT 23-40",
            "last CHECK 40-42");
    assertThat(path().advice()).isEqualTo(Advice.WIDER_PLAN);
  }

  @Test
  void waitingForAJobAsksForMoreJobs() {
    landed("a", 0, 20, 20, 22);
    landed("b", 20, 40, 40, 42);

    assertThat(segments()).startsWith("b WAITING_FOR_JOB 0-20");
    assertThat(path().advice()).isEqualTo(Advice.MORE_JOBS);
  }

  @Test
  void waitingInTheQueueAsksForMoreChecks() {
    landed("a", 0, 30, 30, 50);
    landed("b", 0, 30, 50, 70);

    assertThat(segments()).contains("b WAITING_IN_QUEUE 30-50");
    assertThat(path().advice()).isEqualTo(Advice.MORE_CHECKS);
  }

  @Test
  void jobsThatASlowQueueHoldsBackAskForMoreChecks() {
    landed("0", 0, 8, 8, 18);
    for (int i = 1; i < 10; i++) {
      landed("" + i, 10 * i, 10 * i + 8, 10 * i + 8, 10 * i + 18);
    }

    assertThat(path().advice()).isEqualTo(Advice.MORE_CHECKS);
  }

  @Test
  void waitThatIsASmallShareNeedsNoAdvice() {
    landed("a", 0, 10, 10, 12);
    landed("b", 10, 100, 100, 102);

    assertThat(path().advice()).isNull();
  }

  @Test
  void waitOfAFewSecondsNeedsNoAdvice() {
    landed("a", 0, 2, 2, 3);
    landed("b", 2, 4, 4, 5);

    assertThat(path().advice()).isNull();
  }

  @Test
  void cancelledCheckIsTimeInTheQueue() {
    check("a", 10, 14, CheckResult.CANCELLED);
    landed("a", 0, 10, 14, 20);

    assertThat(segments())
        .containsExactly("a ATTEMPT 0-10", "a WAITING_IN_QUEUE 10-14", "a CHECK 14-20");
  }

  @Test
  void rejectedAttemptIsOnThePath() {
    attempt("a", 0, 10);
    check("a", 10, 12, CheckResult.FAILED);
    log(12, EventType.REJECTED, "a", Status.OPEN, Gate.LAND, null);
    landed("a", 12, 20, 20, 22);

    assertThat(segments())
        .containsExactly("a ATTEMPT 0-10", "a CHECK 10-12", "a ATTEMPT 12-20", "a CHECK 20-22");
  }

  @Test
  void obstacleIsAWaitForAPerson() {
    landed("a", 0, 10, 50, 52);
    log(11, EventType.WAIT_REPORTED, "a", Status.IN_REVIEW, Gate.LAND, "Edits");
    log(50, EventType.WAIT_REPORTED, "a", Status.IN_REVIEW, Gate.LAND, null);

    assertThat(segments()).contains("a WAITING_FOR_PERSON 11-50");
  }

  @Test
  void reviewWaitsForAPersonUntilItIsHeld() {
    log(0, EventType.CLAIMED, "a", Status.CLAIMED, null, null);
    log(10, EventType.REVIEW_REQUESTED, "a", Status.IN_REVIEW, Gate.CHECK, null);
    check("a", 10, 12, CheckResult.PASSED);
    log(12, EventType.APPROVED, "a", Status.IN_REVIEW, Gate.CHECK, null);
    log(30, EventType.CLAIMED, "a", Status.IN_REVIEW, Gate.REVIEW, null);
    log(40, EventType.APPROVED, "a", Status.SUBMITTED, Gate.REVIEW, null);

    assertThat(segments()).endsWith("a WAITING_FOR_PERSON 12-30", "a REVIEW 30-40");
  }

  @Test
  void subtaskLeadsBackToTheAttemptThatMadeIt() {
    log(0, EventType.CLAIMED, "a", Status.CLAIMED, null, null);
    events.add(
        new Logged(at(10), EventType.ADDED, "a", "part", Status.OPEN, null, null, null, null));
    log(10, EventType.SPLIT, "a", Status.OPEN, null, null);
    landed("part", 10, 20, 20, 22);

    assertThat(segments())
        .containsExactly("a ATTEMPT 0-10", "part ATTEMPT 10-20", "part CHECK 20-22");
  }

  @Test
  void pathStartsAfterItsFirstTaskWasAdded() {
    landed("yesterday", 0, 10, 10, 12);
    log(900, EventType.ADDED, "a", Status.OPEN, null, null);
    landed("a", 1000, 1010, 1010, 1012);

    assertThat(path().time()).hasSeconds(12);
  }

  private void landed(String id, int claimed, int handedIn, int checkedFrom, int landed) {
    attempt(id, claimed, handedIn);
    check(id, checkedFrom, landed, CheckResult.PASSED);
    log(landed, EventType.APPROVED, id, Status.SUBMITTED, Gate.LAND, null);
  }

  private void attempt(String id, int from, int to) {
    log(from, EventType.CLAIMED, id, Status.CLAIMED, null, null);
    log(to, EventType.REVIEW_REQUESTED, id, Status.IN_REVIEW, Gate.LAND, null);
  }

  private void check(String id, int from, int to, CheckResult result) {
    Duration time = Duration.ofSeconds(to - from);
    events.add(
        new Logged(at(to), EventType.RAN, id, id, Status.IN_REVIEW, Gate.LAND, null, time, result));
  }

  private void log(int time, EventType type, String id, Status status, Gate gate, String text) {
    events.add(new Logged(at(time), type, id, id, status, gate, text, null, null));
  }

  private static Instant at(int seconds) {
    return Instant.ofEpochSecond(seconds);
  }

  private CriticalPath path() {
    Timeline timeline = new Timeline(id -> true);
    events.stream().sorted(comparing(Event::time)).forEach(timeline::add);
    return timeline.criticalPath(id -> dependencies.getOrDefault(id, List.of()));
  }

  private List<String> segments() {
    return path().segments().stream()
        .map(
            part ->
                "%s %s %d-%d"
                    .formatted(
                        part.taskId(),
                        part.kind(),
                        part.start().getEpochSecond(),
                        part.end().getEpochSecond()))
        .toList();
  }
}
