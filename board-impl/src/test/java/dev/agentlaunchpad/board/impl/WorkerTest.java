package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkerTest extends OnEveryStore {
  private static ClaimOptions able(String... capabilities) {
    return ClaimOptions.builder().capabilities(List.of(capabilities)).build();
  }

  @Test
  void claimNextGivesTheHeldTaskBack() {
    Worker worker = boardOf(task("a"), task("b")).worker("me");
    assertThat(worker.claimNext().isResumed()).isFalse();

    NextClaim again = worker.claimNext();

    assertThat(again.task().id()).isEqualTo("a");
    assertThat(again.isResumed()).isTrue();
  }

  @Test
  void everyWayOfClaimingRespectsAssigneesAndCapabilities() {
    Board board =
        boardOf(
            task("theirs").priority(1).assignee("other"),
            task("gpu").priority(2).capabilities(List.of("gpu", "linux")),
            task("plain"));

    assertRefused(ErrorCode.NOT_ASSIGNEE, () -> board.claim("theirs", "me"), "other");
    assertRefused(
        ErrorCode.MISSING_CAPABILITY, () -> board.worker("me").claim("gpu", able("linux")), "gpu");
    assertRefused(
        ErrorCode.MISSING_CAPABILITY,
        () -> board.planner("me").move("gpu", Column.IN_PROGRESS, Completion.of(null)));
    assertThat(board.queries().nextTask(null, ClaimOptions.none()).orElseThrow().id())
        .isEqualTo("theirs");
    assertThat(board.queries().nextTask("me", able("linux", "gpu")).orElseThrow().id())
        .isEqualTo("gpu");
    assertThat(board.worker("me").claimNext().task().id()).isEqualTo("plain");
    board.worker("able").register(List.of("linux", "gpu", "more"));
    assertThat(board.worker("able").claimNext().task().id()).isEqualTo("gpu");
    assertThat(board.worker("other").claimNext().task().id()).isEqualTo("theirs");
    assertThat(board.queries().agents(PageRequest.first()).items())
        .extracting(agent -> agent.id() + agent.capabilities() + agent.lease().taskId())
        .containsExactly("able[gpu, linux, more]gpu", "me[]plain", "other[]theirs");
  }

  @Test
  void reasonTellsWaitingFromNoMatchFromStuckFromDone() {
    Board board = boardOf(task("a").assignee("other").review(true), task("b", "a"));
    Worker me = board.worker("me");
    assertThat(me.claimNext())
        .returns(NextClaim.Reason.NO_MATCH, NextClaim::reason)
        .returns(false, NextClaim::isDrained);

    Lease lease = board.claim("a", "other");
    assertThat(me.claimNext())
        .returns(NextClaim.Reason.WAITING, NextClaim::reason)
        .returns(lease.expiresAt(), NextClaim::retryAt);
    board.submit("a", "other", COMMIT);
    assertThat(me.claimNext().reason()).isEqualTo(NextClaim.Reason.WAITING);

    board.planner().cancel("a", null);
    assertThat(me.claimNext())
        .returns(NextClaim.Reason.STUCK, NextClaim::reason)
        .returns(true, NextClaim::isDrained);
    board.planner().cancel("b", null);
    assertThat(me.claimNext().reason()).isEqualTo(NextClaim.Reason.DONE);

    boardOf(task("c").assignee("other"));
    assertThat(me.claimNext())
        .returns(NextClaim.Reason.NO_MATCH, NextClaim::reason)
        .returns(true, NextClaim::isDrained);
  }

  @Test
  void renewWithAnExpectedExpiryIsSafeToReplay() {
    Worker worker = boardOf(task("a").lease(Duration.ofSeconds(10))).worker("me");
    Instant first = worker.claimNext().task().lease().expiresAt();
    clock.advance(Duration.ofSeconds(5));
    Instant second = worker.renew("a", first).expiresAt();
    clock.advance(Duration.ofSeconds(5));

    assertThat(second).isEqualTo(TestClock.START.plusSeconds(15));
    assertThat(worker.renew("a", first).expiresAt()).isEqualTo(second);
    assertRefused(ErrorCode.CONFLICT, () -> worker.renew("a", second.plusMillis(1)));
    assertRefused(ErrorCode.CONFLICT, () -> worker.renew("a", TestClock.START));
  }

  @Test
  void failuresAndExpiriesCostAttemptsAndReleasesDoNot() {
    Board board = boardOf(task("a").maxAttempts(2));
    Worker worker = board.worker("me");
    worker.claimNext();
    assertThat(worker.release("a", null).attempts()).isZero();
    worker.claimNext();
    assertThat(worker.fail("a", "red"))
        .returns(Status.OPEN, Task::status)
        .returns(1, Task::attempts);
    worker.claimNext();
    clock.advance(LEASE);

    assertThat(board.status("a")).returns(Status.FAILED, Task::status).returns(2, Task::attempts);
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("a", "me"), "failed", "recover");
    assertThat(worker.claimNext().reason()).isEqualTo(NextClaim.Reason.STUCK);
  }

  @Test
  void retryDelayDoublesAndCountsFromTheLoss() {
    Board board = boardOf(task("a").retryDelay(Duration.ofSeconds(10)));
    Worker worker = board.worker("me");
    worker.claimNext();
    assertThat(worker.fail("a", "red").retryAt()).isEqualTo(TestClock.START.plusSeconds(10));
    assertThat(board.listTasks()).isEmpty();
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("a", "me"), "09:30:10.000Z");
    assertThat(worker.claimNext())
        .returns(NextClaim.Reason.WAITING, NextClaim::reason)
        .returns(TestClock.START.plusSeconds(10), NextClaim::retryAt);

    clock.advance(Duration.ofSeconds(10));
    worker.claimNext();
    clock.advance(LEASE.plusSeconds(19));
    assertThat(board.status("a").retryAt()).isEqualTo(TestClock.START.plusSeconds(90));
    clock.advance(Duration.ofSeconds(1));
    assertThat(worker.claimNext().task().attempts()).isEqualTo(2);
  }

  @Test
  void reapRecordsEachExpiryOnce() {
    Board board = boardOf(task("held").onExpiry(OnExpiry.HOLD), task("reopened"));
    board.claim("held", "me");
    board.claim("reopened", "you");
    clock.advance(LEASE);
    assertThat(board.status("held").status()).isEqualTo(Status.EXPIRED);

    assertThat(board.admin().reap())
        .extracting(Task::status)
        .containsExactly(Status.EXPIRED, Status.OPEN);
    assertThat(board.admin().reap()).isEmpty();
    assertThat(board.status("reopened").attempts()).isEqualTo(1);
    assertThat(history(board, "held")).containsOnlyOnce(EventType.EXPIRED);
  }

  @Test
  void agentWhoseLeasePassedToAnotherIsRefusedEverywhere() {
    Board board = boardOf(task("a"));
    Worker late = board.worker("late");
    late.claimNext();
    clock.advance(LEASE);
    board.claim("a", "next");

    List<Runnable> calls =
        List.of(
            () -> late.renew("a"),
            () -> late.renew("a", TestClock.START.plus(LEASE)),
            () -> late.release("a", null),
            () -> late.fail("a", "x"),
            () -> late.block("a", "x"),
            () -> late.complete("a", Completion.of("x")),
            () -> late.revalidate("a"),
            () -> board.planner("late").move("a", Column.DONE, Completion.of("x")));
    calls.forEach(call -> assertRefused(ErrorCode.NOT_CLAIMED, call, "next"));
  }

  @Test
  void briefCarriesWhatANewcomerNeeds() {
    Board board =
        boardOf(
            task("base"),
            task("a", "base").description("Details").criteria(List.of(Criterion.of("c1", "Green"))),
            task("b", "base").priority(1),
            task("c", "base", "a"));
    Worker first = board.worker("first");
    first.claimNext();
    assertThat(
            first
                .complete("base", Completion.builder().summary("Laid").commitHash(COMMIT).build())
                .madeReady())
        .containsExactly("b", "a");
    board.claim("a", "first");
    first.comment("a", "Mind the cache");
    first.fail("a", "Tests hang");
    board.claim("b", "first");

    Brief brief = board.worker("second").claimNext().brief();

    assertThat(brief.description()).isEqualTo("Details");
    assertThat(brief.criteria()).containsExactly(Criterion.of("c1", "Green"));
    assertThat(brief.dependencies())
        .singleElement()
        .returns("Laid", Brief.Dependency::summary)
        .returns(COMMIT, Brief.Dependency::commitHash);
    assertThat(brief.earlierAttempts()).extracting(Brief.Note::text).containsExactly("Tests hang");
    assertThat(brief.comments()).extracting(Brief.Note::text).containsExactly("Mind the cache");
    assertThat(brief.isTruncated()).isFalse();
  }

  @Test
  void briefKeepsTheQuestionAtTheEndOfALongReason() {
    Board board = boardOf(task("a"));
    board.claim("a", "me");
    board.worker("me").block("a", "I looked. " + "😀".repeat(900) + " Red or blue?");
    board.planner("lead").unblock("a", "Blue");

    assertThat(board.queries().brief("a").earlierAttempts().get(0).text())
        .matches("I looked\\. (😀)+…(😀)+ Red or blue\\?");
  }

  @Test
  void briefKeepsAnOldQuestionAsLongAsItsAnswer() {
    Board board = boardOf(task("a"));
    board.claim("a", "me");
    board.worker("me").block("a", "Red or blue?");
    board.planner("lead").unblock("a", "Blue");
    for (String note : List.of("One", "Two", "Three")) {
      board.claim("a", "me");
      board.worker("me").release("a", note);
    }

    assertThat(board.queries().brief("a").earlierAttempts())
        .extracting(Brief.Note::text)
        .containsExactly("Red or blue?", "Blue", "One", "Two", "Three");
  }

  @Test
  void briefIsBoundedAndKeepsTheLatestComments() {
    Board board = boardOf(task("a").description("é".repeat(100_000)));
    IntStream.range(0, 10).forEach(i -> board.worker("me").comment("a", i + "x".repeat(10_000)));

    Brief brief = board.queries().brief("a");

    assertThat(brief.isTruncated()).isTrue();
    assertThat(brief.description()).hasSizeLessThan(2000).endsWith("…");
    assertThat(brief.comments())
        .extracting(note -> note.text().charAt(0))
        .containsExactly('6', '7', '8', '9');
    assertThat(brief.comments()).allSatisfy(note -> assertThat(note.text()).hasSizeLessThan(300));
  }

  @Test
  void tasksWhosePathsMayOverlapAreNeverLeasedAtOnce() {
    Board board =
        boardOf(
            task("a").paths(List.of("src")),
            task("b").paths(List.of("src/**/*.java")),
            task("c").paths(List.of("docs")));
    board.claim("a", "holder");

    assertRefused(ErrorCode.PATH_CONFLICT, () -> board.claim("b", "me"), "holder");
    assertThat(board.worker("me").claimNext().task().id()).isEqualTo("c");
    assertThat(board.worker("you").claimNext().reason()).isEqualTo(NextClaim.Reason.WAITING);
    clock.advance(LEASE);
    assertThat(board.claim("b", "you").taskId()).isEqualTo("b");
  }

  @Test
  void boundLeaseBelongsToTheBoardThatTookIt() {
    Board other = boardOf(task("a"));
    Board bound = open(builder().bindLeases(true));
    bound.claim("a", "me");

    assertRefused(ErrorCode.NOT_CLAIMED, () -> other.submit("a", "me", COMMIT), "another process");
    assertRefused(
        ErrorCode.NOT_CLAIMED, () -> open(builder().bindLeases(true)).worker("me").renew("a"));
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> other.claim("a", "me"));
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> other.worker("me").claimNext());
    assertRefused(
        ErrorCode.ALREADY_CLAIMED,
        () -> other.planner("me").recover("a", Recovery.COMPLETED, Completion.of("x")));
    assertRefused(
        ErrorCode.ALREADY_CLAIMED,
        () -> bound.planner().recover("a", Recovery.RETRY, Completion.of(null)));
    assertThat(bound.worker("me").renew("a").agentId()).isEqualTo("me");
    assertThat(other.planner().recover("a", Recovery.RETRY, Completion.of(null)).task().isReady())
        .isTrue();
  }
}
