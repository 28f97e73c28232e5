package dev.agentlaunchpad.board.impl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.Completion;
import dev.agentlaunchpad.board.Criterion;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.Evidence;
import dev.agentlaunchpad.board.OnExpiry;
import dev.agentlaunchpad.board.TaskSpec;
import dev.agentlaunchpad.board.Transition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the rules tell a caller: why not, and what it can do instead. */
class RefusalsTest extends BoardFixture {
  @Override
  protected TestStore store() {
    return TestStore.MEMORY;
  }

  @Test
  void callerWithoutALeaseIsToldWhetherClaimingWouldHelp() {
    Board board = boardOf(task("open"), task("held"));
    board.worker("other").block("held", "later");

    assertRefused(
        ErrorCode.NOT_CLAIMED, () -> board.submit("open", "me", COMMIT), "Claim it first");
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.submit("held", "me", COMMIT), "it is blocked");
  }

  @Test
  void refusedStepNamesTheTaskAndTheStepsThatAreLeft() {
    Board board = boardOf(task("a"), task("b"));
    board.claim("a", "me");
    board.planner().cancel("b", null);

    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION,
        () -> board.planner().unblock("a", null),
        "Task \"a\" is claimed",
        "are renew, release, submit, fail, block, cancel, revoke.");
    assertRefused(
        ErrorCode.ILLEGAL_TRANSITION, () -> board.planner().unblock("b", null), "that is final");
  }

  @Test
  void transitionsOfATaskAreTheRowsOfTheTableThatApplyToIt() {
    Board board = boardOf(task("a").review(true).onExpiry(OnExpiry.HOLD));
    board.claim("a", "me");

    List<Transition> rows = board.queries().transitions("a");

    assertThat(board.queries().transitions()).containsAll(rows);
    assertThat(rows)
        .extracting(row -> row.action() + " " + row.to() + " " + row.condition())
        .containsExactly(
            "renew CLAIMED null",
            "release OPEN null",
            "submit IN_REVIEW the task has review: true or another gate",
            "fail OPEN attempts are left",
            "expire EXPIRED the task has on_expiry: hold",
            "block BLOCKED null",
            "cancel CANCELLED null",
            "revoke OPEN null");
  }

  @Test
  void expiryGivesItsTimeAsTheReasonWhichTheDigestLeavesOut() {
    Board early = expired();
    assertThat(early.status("a").reason())
        .isEqualTo("The lease ran out at 2026-03-01T09:31:00.000Z.");

    Board late = expired();
    assertThat(late.status("a").reason()).isNotEqualTo(early.status("a").reason());
    assertThat(late.admin().digest()).isEqualTo(early.admin().digest());
    assertThat(failedFor("one").admin().digest())
        .isNotEqualTo(failedFor("another").admin().digest());
  }

  @Test
  void evidenceForAnUnknownCriterionIsToldTheKnownOnes() {
    Board board =
        boardOf(task("a").criteria(List.of(Criterion.of("fast", "It is fast"))), task("b"));
    Completion work =
        Completion.builder()
            .summary("Done")
            .evidence(List.of(Evidence.verification("typo", "ran it")))
            .build();
    board.claim("a", "me");
    board.claim("b", "you");

    assertRefused(
        ErrorCode.INVALID_INPUT, () -> board.worker("me").complete("a", work), "are: fast.");
    assertRefused(
        ErrorCode.INVALID_INPUT, () -> board.worker("you").complete("b", work), "are: none.");
  }

  @Test
  void onlyTheFirstTenBlockersAreNamed() {
    List<String> ids = IntStream.range(0, 12).mapToObj(i -> "d" + i).toList();
    Board board = boardOf(ids.stream().map(id -> task(id)).toArray(TaskSpec.Builder[]::new));
    board
        .planner()
        .addTasks(
            List.of(
                task("ten").dependsOn(ids.subList(0, 10)).build(),
                task("twelve").dependsOn(ids).build()));

    assertRefused(ErrorCode.NOT_READY, () -> board.claim("ten", "me"), "\"d9\" to be submitted");
    assertRefused(
        ErrorCode.NOT_READY, () -> board.claim("twelve", "me"), "\"d9\" and 2 more to be");
  }

  @Test
  void longCycleIsShownByItsStart() {
    assertRefused(ErrorCode.DEPENDENCY_CYCLE, () -> boardOf(ring(199)), "t197 -> t198 -> t0.");
    assertRefused(
        ErrorCode.DEPENDENCY_CYCLE,
        () -> boardOf(ring(300)),
        ": t0 -> t1 ",
        "t198 -> (101 more) -> t0.");
  }

  @Test
  void tasksFileWarnsOfTwentyCyclesAtMost() throws IOException {
    String loops =
        IntStream.range(0, 25)
            .mapToObj(i -> "{'id':" + i + ",'title':'T','depends_on':[" + i + "]}")
            .collect(joining(",", "[", "]"));

    assertThat(Boards.checkTasksFile(tasksFile(loops)).warnings()).hasSize(20);
  }

  @Test
  void heldTaskCanBeReservedOnlyForItsHolder() {
    Board board = boardOf(task("a"));
    board.claim("a", "me");

    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.planner().assign("a", "other"));
    assertThat(board.planner().assign("a", "me").assignee()).isEqualTo("me");
  }

  @Test
  void handedInTaskCannotBeReserved() {
    Board board = boardOf(task("a"));
    finish(board, "a", "me");

    assertRefused(ErrorCode.ALREADY_SUBMITTED, () -> board.planner().assign("a", "other"));
  }

  @Test
  void assigneeOfTheTasksFileCanBeOverriddenButNotRemoved() throws IOException {
    Board board =
        open(
            builder()
                .tasksFile(
                    tasksFile(
                        "[{'id':'a','title':'A','assignee':'file'},{'id':'b','title':'B'}]")));

    assertRefused(ErrorCode.DEFINED_IN_FILE, () -> board.planner().assign("a", null));
    assertThat(board.planner().assign("a", "other").assignee()).isEqualTo("other");
    assertThat(board.planner().assign("a", null).assignee()).isEqualTo("file");
    assertThat(board.planner().assign("b", null).assignee()).isNull();
  }

  private Board expired() {
    Board board = claimedOnANewBoard();
    clock.advance(LEASE.plus(Duration.ofSeconds(1)));
    return board;
  }

  private Board failedFor(String reason) {
    Board board = claimedOnANewBoard();
    board.worker("me").fail("a", reason);
    return board;
  }

  private Board claimedOnANewBoard() {
    Board board = open(Boards.builder().inMemory().clock(clock).leaseDuration(LEASE));
    board.planner().addTasks(List.of(task("a").maxAttempts(1).build()));
    board.claim("a", "me");
    return board;
  }

  private static TaskSpec.Builder[] ring(int length) {
    return IntStream.range(0, length)
        .mapToObj(i -> task("t" + i, "t" + (i + 1) % length))
        .toArray(TaskSpec.Builder[]::new);
  }
}
