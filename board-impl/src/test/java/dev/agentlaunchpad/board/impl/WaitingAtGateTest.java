package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.CheckResult;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.PullRequestStage;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a queue tells the board of work that it has not leased. */
class WaitingAtGateTest extends OnEveryStore {
  private static final String EDITS = "Your edits to a.txt are in the way.";
  private static final String LINK = "https://example.com/team/app/pulls/1";
  private static final ClaimOptions LANDING = ClaimOptions.builder().gate(Gate.LAND).build();

  private Board withWorkAt(Gate... gates) {
    Board board = boardOf(task("a"));
    board.planner().setGates(Set.of(gates));
    finish(board, "a", "me");
    return board;
  }

  private List<Event> events(EventType type) {
    EventFilter filter = EventFilter.builder().type(type).build();
    return boardOf().queries().events(filter, PageRequest.first()).items();
  }

  @Test
  void pullRequestNeedsAPersonOnlyAtThatStage() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");

    queue.reportPullRequest("a", LINK, null, PullRequestStage.OPEN, "It waits for CI.");
    assertThat(boardOf().queries().summary().needsAttention()).isEmpty();

    queue.reportPullRequest("a", LINK, null, PullRequestStage.NEEDS_PERSON, "Review it.");
    assertThat(boardOf().queries().summary().needsAttention()).hasSize(1);
  }

  @Test
  void linkToAPullRequestOutlastsTheAttempt() {
    Board board = withWorkAt(Gate.LAND);
    board.worker("queue").reportPullRequest("a", LINK, "a".repeat(40), PullRequestStage.OPEN, "CI");

    board.planner("lead").judge("a", Verdict.reject(Gate.LAND, "No."));
    finish(board, "a", "me");

    assertThat(boardOf().status("a"))
        .extracting(Task::pullRequest, Task::pullRequestHead, Task::pullRequestStage)
        .containsExactly(LINK, "a".repeat(40), null);
  }

  @Test
  void blockingRejectionLeavesNothingToClaim() {
    withWorkAt(Gate.LAND)
        .planner("queue")
        .judge("a", Verdict.reject(Gate.LAND, "Closed.").blocking());

    assertThat(boardOf().status("a"))
        .extracting(Task::status, Task::reason)
        .containsExactly(Status.BLOCKED, "Closed.");
    assertThat(boardOf().queries().summary().ready()).isZero();
  }

  @Test
  void linkHasToBeAWebAddress() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");

    assertRefused(
        ErrorCode.INVALID_INPUT, () -> queue.reportPullRequest("a", "file:///a", null, null, null));
  }

  @Test
  void obstacleNeedsAPersonAtOnce() {
    withWorkAt(Gate.LAND).worker("queue").reportWait("a", EDITS);

    assertThat(boardOf().queries().summary().needsAttention())
        .extracting(task -> task.reason())
        .containsExactly(EDITS);
  }

  @Test
  void obstructedWorkIsRejectedWithoutNamingItsGate() {
    withWorkAt(Gate.LAND).worker("queue").reportWait("a", EDITS);

    assertThat(boardOf().planner("lead").reject("a", "Not now").isReady()).isTrue();
  }

  @Test
  void obstacleOutlastsALease() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");
    queue.reportWait("a", EDITS);

    queue.claim("a", LANDING);

    assertThat(queue.release("a", null).reason()).isEqualTo(EDITS);
  }

  @Test
  void obstacleIsLeftBehindAtItsGate() {
    Board board = withWorkAt(Gate.CHECK, Gate.LAND);
    board.worker("queue").reportWait("a", EDITS);

    board.planner("queue").judge("a", Verdict.approve(Gate.CHECK, null));

    assertThat(board.status("a").reason()).isNull();
  }

  @Test
  void obstacleDoesNotFollowWorkBackToAnEarlierGate() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");
    queue.reportWait("a", EDITS);
    queue.claim("a", LANDING);

    assertThat(queue.addGates("a", Set.of(Gate.REVIEW), null).reason()).isNull();
  }

  @Test
  void noObstacleRestartsTheTenMinutes() {
    Board board = withWorkAt(Gate.LAND);
    clock.advance(Duration.ofMinutes(9));

    board.worker("queue").reportWait("a", null);

    clock.advance(Duration.ofMinutes(9));
    assertThat(boardOf().queries().summary().needsAttention()).isEmpty();
    clock.advance(Duration.ofMinutes(1));
    assertThat(ids(boardOf().queries().summary().needsAttention())).containsExactly("a");
  }

  @Test
  void onlyAChangeOfTheTextIsLogged() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");

    for (String text : new String[] {null, EDITS, EDITS, null, null}) {
      queue.reportWait("a", text);
    }

    assertThat(events(EventType.WAIT_REPORTED))
        .extracting(Event::gate, Event::text)
        .containsExactly(tuple(Gate.LAND, EDITS), tuple(Gate.LAND, null));
  }

  @Test
  void waitingWorkCanBeRejected() {
    Board board = withWorkAt(Gate.LAND);
    board.worker("queue").reportWait("a", EDITS);

    board.planner("ann").judge("a", Verdict.reject(Gate.LAND, "Not like this"));

    assertThat(board.status("a").status()).isEqualTo(Status.OPEN);
    assertRefused(ErrorCode.NOT_READY, () -> board.worker("queue").reportWait("a", null));
  }

  @Test
  void waitingWorkCanBeCancelled() {
    Board board = withWorkAt(Gate.LAND);
    board.worker("queue").reportWait("a", EDITS);

    assertThat(board.planner("ann").cancel("a", "Needless").reason()).isEqualTo("Needless");
  }

  @Test
  void workAtAReviewIsRefused() {
    Worker queue = withWorkAt(Gate.REVIEW).worker("queue");

    assertRefused(ErrorCode.NOT_READY, () -> queue.reportWait("a", EDITS));
  }

  @Test
  void checkIsLoggedWithItsResult() {
    Worker queue = withWorkAt(Gate.LAND).worker("queue");

    queue.recordCheck("a", Gate.LAND, Duration.ofSeconds(2), CheckResult.FLAKY, "ok");

    assertThat(events(EventType.RAN))
        .extracting(Event::gate, Event::duration, Event::checkResult, Event::text)
        .containsExactly(tuple(Gate.LAND, Duration.ofSeconds(2), CheckResult.FLAKY, "ok"));
  }
}
