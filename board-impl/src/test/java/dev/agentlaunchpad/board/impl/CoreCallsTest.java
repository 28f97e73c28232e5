package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.Lease;
import dev.agentlaunchpad.board.Limits;
import dev.agentlaunchpad.board.StateReport;
import dev.agentlaunchpad.board.Status;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.TaskSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CoreCallsTest extends OnEveryStore {
  @Test
  void readyTasksAreOrderedByPriorityThenSharesThenCodePoint() {
    List<String> order =
        List.of(
            "urgent", "zero", "rich", " x", "!", "T10", "T2", "a", "a b", "a!", "~", "é", "\uFF5E",
            "😀");
    List<TaskSpec.Builder> tasks = new ArrayList<>(order.stream().map(id -> task(id)).toList());
    tasks.get(0).priority(-1);
    tasks.get(1).priority(0);
    tasks.get(2).rewardShares(10);
    Collections.shuffle(tasks, new Random(1));
    Board board = boardOf(tasks.toArray(TaskSpec.Builder[]::new));

    assertThat(ids(board.listTasks())).isEqualTo(order);
    assertThat(order.stream().map(id -> board.worker("for " + id).claimNext().task().id()))
        .isEqualTo(order);
  }

  @Test
  void listWithAnAgentSortsItsHeldTaskIn() {
    Board board = boardOf(task("a"), task("b"), task("c"), task("d", "a"));
    board.claim("b", "agent-1");

    assertThat(ids(board.listTasks())).containsExactly("a", "c");
    assertThat(ids(board.listTasks("agent-1"))).containsExactly("a", "b", "c");
    assertThat(ids(board.listTasks("agent-2"))).containsExactly("a", "c");
  }

  @Test
  void claimGivesTheFirstRefusalThatApplies() {
    Board board =
        boardOf(
            task("done"),
            task("taken"),
            task("mine"),
            task("later", "taken"),
            task("free").assignee("other"));
    finish(board, "done", "other");
    board.claim("taken", "other");
    board.claim("mine", "me");

    assertRefused(ErrorCode.INVALID_INPUT, () -> board.claim("nope", ""), "agent_id");
    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> board.claim("nope", "me"), "nope");
    assertRefused(ErrorCode.ALREADY_SUBMITTED, () -> board.claim("done", "me"));
    assertRefused(ErrorCode.ALREADY_CLAIMED, () -> board.claim("taken", "me"), "other");
    assertRefused(ErrorCode.NOT_READY, () -> board.claim("later", "me"), "taken");
    assertRefused(ErrorCode.LEASE_LIMIT, () -> board.claim("free", "me"), "mine");
  }

  @Test
  void submitGivesTheFirstRefusalThatApplies() {
    Board board = boardOf(task("done"), task("taken"), task("free"));
    finish(board, "done", "me");
    board.claim("taken", "other");

    for (String hash :
        Arrays.asList(
            null, "", "abc", COMMIT.toUpperCase(Locale.ROOT), COMMIT + "\n", "g".repeat(40))) {
      assertRefused(ErrorCode.INVALID_INPUT, () -> board.submit("nope", "me", hash), "commit_hash");
    }
    assertRefused(ErrorCode.TASK_NOT_FOUND, () -> board.submit("nope", "me", COMMIT));
    assertRefused(ErrorCode.ALREADY_SUBMITTED, () -> board.submit("done", "me", COMMIT));
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.submit("taken", "me", COMMIT), "other");
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.submit("free", "me", COMMIT));
  }

  @Test
  void leaseRunsOutAtItsExpiryInstant() {
    Board board = boardOf(task("a"), task("b"));
    assertThat(board.claim("a", "me").expiresAt()).isEqualTo(TestClock.START.plus(LEASE));

    clock.advance(LEASE.minusMillis(1));
    assertThat(board.status("a").lease().remaining()).hasMillis(1);
    assertThat(ids(board.listTasks())).containsExactly("b");

    clock.advance(Duration.ofMillis(1));
    assertThat(board.status("a").status()).isEqualTo(Status.OPEN);
    assertThat(board.status("a").lease()).isNull();
    assertThat(ids(board.listTasks("me"))).containsExactly("a", "b");
    assertRefused(ErrorCode.NOT_CLAIMED, () -> board.submit("a", "me", COMMIT));
    assertThat(history(board, "a")).doesNotContain(EventType.EXPIRED);
    assertThat(board.claim("a", "other").agentId()).isEqualTo("other");
    assertThat(history(board, "a"))
        .containsExactly(EventType.ADDED, EventType.CLAIMED, EventType.EXPIRED, EventType.CLAIMED);
  }

  @Test
  void claimingTheHeldTaskRenewsFromNow() {
    Board board = boardOf(task("a"));
    board.claim("a", "me");
    clock.advance(Duration.ofSeconds(20));

    assertThat(board.claim("a", "me").expiresAt()).isEqualTo(TestClock.START.plusSeconds(80));
    assertThat(board.status("a").attempts()).isZero();
  }

  @Test
  void clockSetBackDoesNotGiveAnAgentTwoLeases() {
    Board board = boardOf(task("a"), task("b"));
    board.claim("a", "me");
    clock.advance(LEASE);
    board.claim("b", "me");
    clock.advance(LEASE.negated());

    assertThat(ids(board.queries().summary().inProgress())).containsExactly("b");
  }

  @Test
  void submissionEndsTheLeaseAndFreesDependents() {
    Board board = boardOf(task("last", "c", "a", "b"), task("a"), task("b"), task("c"));
    finish(board, "b", "me");
    assertThat(board.status("last").blockedBy()).containsExactly("c", "a");
    finish(board, "c", "me");
    assertThat(ids(board.listTasks())).containsExactly("a");

    Task submitted = finish(board, "a", "me");

    assertThat(submitted.lease()).isNull();
    assertThat(submitted.submission().commitHash()).isEqualTo(COMMIT);
    assertThat(ids(board.listTasks())).containsExactly("last");
  }

  @Test
  void leasesAndSubmissionsOutliveARestart() {
    Board first = boardOf(task("a"), task("b"));
    finish(first, "a", "me");
    Lease lease = first.claim("b", "me");
    first.close();

    Board second = boardOf();
    assertThat(second.status("a").submission().agentId()).isEqualTo("me");
    assertThat(second.status("b").lease()).isEqualTo(lease);
    assertNeedsRestart(first::listTasks, "closed");
  }

  @Test
  void awkwardTextIsKeptExactly() {
    String text = "nul\0 quote\" slash\\ line\n\u2028 '); -- 😀";
    String longest = "😀".repeat(Limits.ID_CHARACTERS);
    Board board =
        boardOf(
            task(text).description(text),
            task(longest, text)
                .assignee(longest)
                .dedupeKey(longest)
                .capabilities(List.of(longest)));
    finish(board, text, text);
    board.worker(longest).claimNext(ClaimOptions.builder().capabilities(List.of(longest)).build());

    Board reopened = boardOf();
    assertThat(reopened.status(text).spec().description()).isEqualTo(text);
    assertThat(reopened.status(longest).lease().agentId()).isEqualTo(longest);
    assertRefused(ErrorCode.INVALID_INPUT, () -> board.status(longest + "x"), "256");
    assertRefused(ErrorCode.INVALID_INPUT, () -> board.claim(text, "half \uD83D"), "surrogate");
  }

  @Test
  void readOnlyBoardFollowsChangesAndMakesNone() {
    Board writer = boardOf(task("a"), task("b"));
    Board reader = open(builder().readOnly(true));
    writer.claim("a", "me");

    assertThat(ids(reader.listTasks())).containsExactly("b");
    reader.admin().checkHealth();
    assertRefused(ErrorCode.READ_ONLY, () -> reader.claim("b", "you"));
    assertRefused(ErrorCode.READ_ONLY, () -> reader.planner().cancel("b", null));
    assertRefused(ErrorCode.READ_ONLY, () -> reader.admin().reset());
    assertRefused(ErrorCode.READ_ONLY, () -> reader.tokens().add("you", "core"));
  }

  @Test
  void inspectionTellsLiveLeasesFromExpiredOnes() {
    Board board = boardOf(task("done"), task("lapsed"), task("live"), task("open"));
    finish(board, "done", "me");
    board.claim("lapsed", "me");
    clock.advance(LEASE);
    board.claim("live", "you");

    StateReport report = builder().inspect();

    assertThat(report.isUsable()).isTrue();
    assertThat(report.damage()).isEmpty();
    assertThat(report.count(Status.OPEN)).isEqualTo(2);
    assertThat(report.liveLeases()).extracting(Lease::taskId).containsExactly("live");
    assertThat(report.expiredLeases()).extracting(Lease::taskId).containsExactly("lapsed");
    assertThat(ids(report.submissions())).containsExactly("done");
    assertThat(report.events()).isEqualTo(8);
  }
}
