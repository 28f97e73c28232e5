package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Brief;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.Column;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Event;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Outcome;
import dev.agentlaunchpad.board.PageRequest;
import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.Recovery;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Submission;
import dev.agentlaunchpad.board.Summary;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskEdit;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Usage;
import dev.agentlaunchpad.board.Verdict;
import dev.agentlaunchpad.board.Worker;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class GatesTest extends OnEveryStore {
  private static final String LANDED = "f".repeat(40);

  private static ClaimOptions at(Gate gate) {
    return ClaimOptions.builder().gate(gate).build();
  }

  private Board gated(Set<Gate> gates, TaskSpec.Builder... tasks) {
    Board board = boardOf(tasks);
    board.planner().setGates(gates);
    return board;
  }

  private static Outcome pass(Board board, String taskId, Gate gate) {
    return board.planner("judge").judge(taskId, Verdict.approve(gate, "Fine"));
  }

  private static Task completeWithoutCommit(Board board, String taskId, boolean alreadyDone) {
    board.claim(taskId, "me");
    return board
        .worker("me")
        .complete(taskId, Completion.builder().summary("Done").alreadyDone(alreadyDone).build())
        .task();
  }

  @Test
  void workPassesItsGatesInOrderAndKeepsAReceipt() {
    Board board = gated(Set.of(Gate.LAND, Gate.CHECK), task("a").review(true), task("b", "a"));
    assertThat(board.status("a").gates()).containsExactly(Gate.CHECK, Gate.REVIEW, Gate.LAND);

    assertThat(finish(board, "a", "me").gate()).isEqualTo(Gate.CHECK);
    assertThat(pass(board, "a", Gate.CHECK).task().gate()).isEqualTo(Gate.REVIEW);
    assertThat(board.planner("ann").approve("a", null).madeReady()).isEmpty();
    Outcome landed =
        board.planner("lander").judge("a", Verdict.approve(Gate.LAND, null).landedAs(LANDED));

    assertThat(landed.madeReady()).containsExactly("b");
    assertThat(boardOf().status("a").submission().receipt())
        .extracting(Submission.Pass::gate, Submission.Pass::agentId, Submission.Pass::note)
        .containsExactly(
            tuple(Gate.CHECK, "judge", "Fine"),
            tuple(Gate.REVIEW, "ann", null),
            tuple(Gate.LAND, "lander", null));
    assertThat(board.queries().brief("b").dependencies())
        .extracting(Brief.Dependency::landedCommit)
        .containsExactly(LANDED);
  }

  @Test
  void nobodyLandsWorkByApprovingIt() {
    Board board = gated(Set.of(Gate.LAND), task("a"));
    finish(board, "a", "me");
    Planner ann = board.planner("ann");

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION,
        () -> ann.approve("a", null),
        "at the gate land",
        "for review");
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> ann.reject("a", null));
    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> ann.move("a", Column.DONE, Completion.of(null)));
  }

  @Test
  void rejectedWorkStaysReadableAndStartsAgainAtTheFirstGate() {
    Board board = gated(Set.of(Gate.CHECK, Gate.LAND), task("a"));
    finish(board, "a", "me");
    pass(board, "a", Gate.CHECK);

    board.planner("lander").judge("a", Verdict.reject(Gate.LAND, "Conflict"));

    assertThat(board.queries().earlierHandIns("a", PageRequest.first()).items())
        .extracting(Event::gate, Event::text, event -> event.submission().commitHash())
        .containsExactly(tuple(Gate.LAND, "Conflict", COMMIT));
    assertThat(board.queries().brief("a").handIn().commitHash()).isEqualTo(COMMIT);
    assertThat(finish(board, "a", "me").gate()).isEqualTo(Gate.CHECK);
  }

  @Test
  void gatesThatNeedACommitRefuseWorkWithoutOne() {
    for (Gate gate : List.of(Gate.CHECK, Gate.LAND)) {
      Board board = gated(Set.of(gate), task(gate.name()));

      assertRefused(
          ErrorCode.INVALID_INPUT,
          () -> completeWithoutCommit(board, gate.name(), false),
          "commit_hash",
          "already_done");
      board.worker("me").release(gate.name(), null);
    }
  }

  @Test
  void workThatWasAlreadyDoneGetsAReviewInTheirPlace() {
    Board board = gated(Set.of(Gate.CHECK, Gate.LAND), task("a"));

    assertThat(completeWithoutCommit(board, "a", true).gate()).isEqualTo(Gate.REVIEW);

    Task approved = board.planner("ann").approve("a", null).task();
    assertThat(approved.status()).isEqualTo(Status.SUBMITTED);
    assertThat(approved.submission().isAlreadyDone()).isTrue();
  }

  @Test
  void taskWithoutCodeSkipsThemOnlyWithoutACommit() {
    Board board =
        gated(
            Set.of(Gate.LAND),
            task("a").noCode(true),
            task("b").noCode(true),
            task("c").noCode(true).review(true));

    assertThat(completeWithoutCommit(board, "a", false).status()).isEqualTo(Status.SUBMITTED);
    assertThat(finish(board, "b", "me").gate()).isEqualTo(Gate.LAND);
    assertThat(completeWithoutCommit(board, "c", false).gate()).isEqualTo(Gate.REVIEW);
  }

  @Test
  void recoveredWorkPassesTheGatesToo() {
    Board board = gated(Set.of(Gate.CHECK), task("a").maxAttempts(1));
    board.claim("a", "me");
    board.worker("me").fail("a", "red");
    board.planner().setGates(Set.of());

    Outcome recovered =
        board
            .planner("ann")
            .recover("a", Recovery.COMPLETED, Completion.builder().commitHash(COMMIT).build());

    assertThat(recovered.task().gate()).isEqualTo(Gate.CHECK);
    assertRefused(ErrorCode.SELF_REVIEW, () -> board.worker("ann").claim("a", at(Gate.CHECK)));
  }

  @Test
  void weakerPolicyAppliesFromTheNextAttempt() {
    Board board = gated(Set.of(Gate.LAND), task("a"));
    board.claim("a", "me");

    board.planner().setGates(Set.of());

    assertThat(board.submit("a", "me", COMMIT).gate()).isEqualTo(Gate.LAND);
    board.planner("lander").judge("a", Verdict.reject(Gate.LAND, null));
    assertThat(finish(board, "a", "me").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void strongerPolicyAppliesToWorkInReview() {
    Board board = boardOf(task("a").review(true));
    finish(board, "a", "me");

    board.planner().setGates(Set.of(Gate.LAND));

    assertThat(board.planner("ann").approve("a", null).task().gate()).isEqualTo(Gate.LAND);
  }

  @Test
  void fileCannotWaiveTheCommitOfAnAttempt() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'}]")));
    board.planner().setGates(Set.of(Gate.LAND));
    board.claim("a", "me");

    tasksFile("[{'id':'a','title':'A','no_code':true}]");

    assertRefused(
        ErrorCode.INVALID_INPUT, () -> completeWithoutCommit(board, "a", false), "commit_hash");
  }

  @Test
  void addedGatesStayUntilAPlannerClearsThem() throws IOException {
    Board board = open(builder().tasksFile(tasksFile("[{'id':'a','title':'A'}]")));
    board.claim("a", "runner");
    board.worker("runner").addGates("a", Set.of(Gate.LAND), "main");
    assertRefused(
        ErrorCode.CONFLICT, () -> board.worker("runner").addGates("a", Set.of(), "other"), "main");
    board.worker("runner").release("a", null);
    assertThat(board.status("a"))
        .extracting(Task::gates, Task::target)
        .containsExactly(List.of(Gate.LAND), "main");

    board.planner().updateTasks(List.of("a"), TaskEdit.builder().clear(List.of("gates")).build());

    assertThat(finish(board, "a", "me").status()).isEqualTo(Status.SUBMITTED);
  }

  @Test
  void earlierGateThatIsAddedAtALaterOneEndsItsLease() {
    Board board = gated(Set.of(Gate.LAND), task("a"));
    finish(board, "a", "me");
    Worker lander = board.worker("lander");
    lander.claim("a", at(Gate.LAND));
    assertThat(lander.addGates("a", Set.of(), "main").lease()).isNotNull();

    Task task = lander.addGates("a", Set.of(Gate.REVIEW), "main");

    assertThat(task).extracting(Task::gate, Task::lease).containsExactly(Gate.REVIEW, null);
  }

  @Test
  void gateIsLeasedBestFirstAndNeverToTheAuthor() {
    Board board =
        boardOf(
            task("a").review(true),
            task("b").review(true).priority(1),
            task("own").review(true).priority(0));
    finish(board, "a", "me");
    finish(board, "b", "me");
    finish(board, "own", "ann");

    NextClaim claim = board.worker("ann").claimNext(at(Gate.REVIEW));

    assertThat(claim.task().lease())
        .extracting(Lease::taskId, Lease::gate)
        .containsExactly("b", Gate.REVIEW);
    assertThat(claim.brief().handIn().commitHash()).isEqualTo(COMMIT);
    assertRefused(ErrorCode.SELF_REVIEW, () -> board.worker("ANN").claim("own", at(Gate.REVIEW)));
    assertRefused(
        ErrorCode.NOT_READY,
        () -> board.worker("bob").claim("a", at(Gate.LAND)),
        "at the gate review");
  }

  @Test
  void gateIsTheAgentsOneLease() {
    Board board = boardOf(task("a").review(true), task("b").review(true), task("c"));
    finish(board, "a", "me");
    finish(board, "b", "me");
    Worker ann = board.worker("ann");
    ann.claim("a", at(Gate.REVIEW));

    assertRefused(ErrorCode.LEASE_LIMIT, () -> board.claim("c", "ann"), "the gate review of \"a\"");
    assertRefused(ErrorCode.LEASE_LIMIT, ann::claimNext);
    assertRefused(ErrorCode.LEASE_LIMIT, () -> ann.claim("b", at(Gate.REVIEW)));
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("a", "ann"));
    assertRefused(ErrorCode.ILLEGAL_TRANSITION, () -> board.submit("a", "ann", COMMIT));
    assertThat(ann.take("a", at(Gate.REVIEW)).isResumed()).isTrue();
  }

  @Test
  void rejectionAtNoCostReopensTheTaskWithoutASetback() {
    Board board = gated(Set.of(Gate.LAND), task("a").maxAttempts(1));
    Instant handedIn = finish(board, "a", "me").submission().submittedAt();

    board
        .planner("lander")
        .judge("a", Verdict.reject(Gate.LAND, "Conflict").atNoCost().expecting(handedIn));

    assertThat(board.status("a"))
        .extracting(Task::status, Task::attempts, Task::setbacks)
        .containsExactly(Status.OPEN, 0, 0);
    assertThat(board.queries().brief("a").earlierAttempts())
        .extracting(Brief.Note::text)
        .containsExactly("Conflict");
    assertThat(finish(board, "a", "me").gate()).isEqualTo(Gate.LAND);
  }

  @Test
  void rejectionAtNoCostKeepsTheEarlierSetbacks() {
    Board board = gated(Set.of(Gate.LAND), task("a"));
    finish(board, "a", "me");
    board.planner("lander").judge("a", Verdict.reject(Gate.LAND, "Red"));
    finish(board, "a", "me");

    board.planner("lander").judge("a", Verdict.reject(Gate.LAND, "Conflict").atNoCost());

    assertThat(board.status("a").setbacks()).isEqualTo(1);
  }

  @Test
  void leasedGateTakesNoOtherVerdictUntilItRunsOutAtNoCost() {
    Board board = boardOf(task("a").review(true).maxAttempts(1));
    finish(board, "a", "me");
    board.worker("ann").claim("a", at(Gate.REVIEW));
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.planner("bob").approve("a", null), "ann");
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.worker("bob").claim("a", at(Gate.REVIEW)));

    clock.advance(LEASE);

    assertThat(board.worker("bob").claimNext(at(Gate.REVIEW)).task())
        .extracting(Task::id, Task::attempts, Task::setbacks)
        .containsExactly("a", 0, 0);
    assertThat(history(board, "a")).containsOnlyOnce(EventType.EXPIRED);
    assertThat(board.queries().brief("a").earlierAttempts()).isEmpty();
  }

  @Test
  void landingCanBeNeitherCancelledNorRevoked() {
    Board board = gated(Set.of(Gate.LAND), task("a"));
    finish(board, "a", "me");
    board.worker("lander").claim("a", at(Gate.LAND));

    assertRefused(
        ErrorCode.ALREADY_CLAIMED, () -> board.planner().cancel("a", null), "being landed");
    assertRefused(
        ErrorCode.ALREADY_CLAIMED, () -> board.planner().revoke("a", "Stop"), "being landed");
  }

  @Test
  void verdictOnANewerHandInIsAConflict() {
    Board board = boardOf(task("a").review(true));
    Instant seen = finish(board, "a", "me").submission().submittedAt();
    board.planner("bob").judge("a", Verdict.reject(Gate.REVIEW, null).expecting(seen));
    clock.advance(Duration.ofSeconds(1));
    finish(board, "a", "me");

    assertRefused(
        ErrorCode.CONFLICT,
        () -> board.planner("ann").judge("a", Verdict.approve(Gate.REVIEW, null).expecting(seen)));
  }

  @Test
  void workThatIsToLandHoldsItsPaths() {
    Board board =
        gated(
            Set.of(Gate.LAND),
            task("a").paths(List.of("src")).review(true),
            task("b").paths(List.of("src/x")));
    finish(board, "a", "me");
    assertRefused(ErrorCode.PATH_CONFLICT, () -> board.claim("b", "me"), "yet to land");

    board.planner("ann").reject("a", null);

    assertThat(board.claim("b", "me").taskId()).isEqualTo("b");
  }

  @Test
  void plainReviewHoldsNoPaths() {
    Board board =
        boardOf(task("a").paths(List.of("src")).review(true), task("b").paths(List.of("src/x")));
    finish(board, "a", "me");
    board.worker("ann").claim("a", at(Gate.REVIEW));

    assertThat(board.claim("b", "me").taskId()).isEqualTo("b");
  }

  @Test
  void checkNeedsAPersonOnlyWhenNobodyHasTakenItForTenMinutes() {
    Board board = gated(Set.of(Gate.CHECK), task("a"));
    finish(board, "a", "me");
    clock.advance(Duration.ofMinutes(9));
    board.worker("ci").claim("a", at(Gate.CHECK));
    clock.advance(LEASE.plusMinutes(10).minusMillis(1));
    assertThat(board.queries().summary().needsAttention()).isEmpty();

    clock.advance(Duration.ofMillis(1));

    assertThat(ids(board.queries().summary().needsAttention())).containsExactly("a");
  }

  @Test
  void reviewNeedsAPersonUnlessSomeoneHoldsIt() {
    Board board = boardOf(task("a").review(true), task("b").review(true));
    finish(board, "a", "me");
    finish(board, "b", "me");

    board.worker("ann").claim("a", at(Gate.REVIEW));

    assertThat(ids(board.queries().summary().needsAttention())).containsExactly("b");
  }

  @Test
  @Timeout(60)
  void reviewerWaitsForWorkAndLearnsWhenNoneCanCome() throws Exception {
    Board board = boardOf(task("a").review(true));
    ClaimOptions untilDrained =
        ClaimOptions.builder().gate(Gate.REVIEW).stopWhenDrained(true).build();
    CompletableFuture<NextClaim> first = board.worker("ann").awaitNext(untilDrained, null);
    finish(boardOf(), "a", "me");
    assertThat(first.get().task().id()).isEqualTo("a");
    CompletableFuture<NextClaim> second = board.worker("bob").awaitNext(untilDrained, null);

    board.planner("ann").approve("a", null);

    assertThat(second.get().reason()).isEqualTo(NextClaim.Reason.DONE);
  }

  @Test
  void runsAreSummedAndAnUnknownCostIsNotZero() {
    Board board = boardOf(task("a"));
    Worker runner = board.worker("runner");
    runner.recordRun("a", null, Duration.ofSeconds(2), Usage.UNKNOWN, "Out of ideas");
    runner.recordRun("a", Gate.CHECK, Duration.ofSeconds(1), Usage.UNKNOWN, null);
    assertThat(board.queries().summary().spending().costUsd()).isNull();

    runner.recordRun(
        "a",
        null,
        Duration.ofMillis(500),
        Usage.fromFields(Map.of("cost_usd", 0.25, "model", "m")),
        null);

    assertThat(boardOf().queries().summary().spending())
        .extracting(
            Summary.Spending::runs,
            Summary.Spending::duration,
            Summary.Spending::costUsd,
            Summary.Spending::runsOfUnknownCost)
        .containsExactly(3L, Duration.ofMillis(3500), new BigDecimal("0.250000"), 1L);
    assertThat(boardOf().queries().history("a", PageRequest.first()).items().get(0).usage().model())
        .isEqualTo("m");
  }
}
