package dev.agentlaunchpad.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.EventFilter;
import dev.agentlaunchpad.board.EventType;
import dev.agentlaunchpad.board.NextClaim;
import dev.agentlaunchpad.board.Subscription;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WaitingTest extends OnEveryStore {
  private static CompletableFuture<NextClaim> await(Board board, String agentId) {
    return board.worker(agentId).awaitNext(ClaimOptions.none(), null);
  }

  @Test
  void waiterWakesWhenAnotherBoardSubmitsItsDependency() throws Exception {
    Board other = boardOf(task("a"), task("b", "a"));
    other.claim("a", "other");
    CompletableFuture<NextClaim> waiting = await(boardOf(), "me");
    assertThat(waiting).isNotDone();

    other.submit("a", "other", COMMIT);

    assertThat(waiting.get().task().id()).isEqualTo("b");
  }

  @Test
  void waiterWakesWhenALeaseRunsOut() throws Exception {
    Board board = boardOf(task("a"));
    board.claim("a", "other");
    CompletableFuture<NextClaim> waiting = await(board, "me");

    clock.advance(LEASE);

    assertThat(waiting.get().task().lease().agentId()).isEqualTo("me");
  }

  @Test
  void waiterWakesWhenARetryDelayEnds() throws Exception {
    Board board = boardOf(task("a").retryDelay(Duration.ofMillis(30)));
    board.claim("a", "me");
    board.worker("me").fail("a", "red");
    CompletableFuture<NextClaim> waiting = await(board, "me");

    clock.advance(Duration.ofMillis(30));

    assertThat(waiting.get().task().attempts()).isEqualTo(1);
  }

  @Test
  void cancelledWaiterClaimsNothing() throws Exception {
    Board board = boardOf();
    CompletableFuture<NextClaim> gone = await(board, "gone");
    CompletableFuture<NextClaim> patient = await(board, "patient");
    gone.cancel(false);

    boardOf(task("a"));

    assertThat(patient.get().task().id()).isEqualTo("a");
    assertThat(history(board, "a")).containsExactly(EventType.ADDED, EventType.CLAIMED);
  }

  @Test
  void waitEndsAtItsLimitOrWhenDrainedOrAtClosing() throws Exception {
    Board board = boardOf(task("a"));
    board.claim("a", "other");
    CompletableFuture<NextClaim> draining =
        board.worker("me").awaitNext(ClaimOptions.builder().stopWhenDrained(true).build(), null);
    CompletableFuture<NextClaim> endless = await(board, "you");

    assertThat(
            board
                .worker("brief")
                .awaitNext(ClaimOptions.none(), Duration.ofMillis(10))
                .get()
                .reason())
        .isEqualTo(NextClaim.Reason.WAITING);
    board.submit("a", "other", COMMIT);
    assertThat(draining.get().reason()).isEqualTo(NextClaim.Reason.DONE);
    board.close();
    assertThat(endless).isCancelled();
  }

  @Test
  void followerGetsEachEventOnceAndStartsAgainAfterAReset() throws Exception {
    Board board = boardOf(task("a"), task("b"));
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    Subscription subscription =
        boardOf()
            .queries()
            .follow(
                EventFilter.builder().build(),
                1,
                event -> seen.add(event.sequence() + " " + event.type()));

    assertThat(seen.take()).isEqualTo("2 ADDED");
    board.claim("a", "me");
    assertThat(seen.take()).isEqualTo("3 CLAIMED");
    board.admin().reset();
    assertThat(seen.take()).isEqualTo("1 RESET");
    subscription.close();
  }

  @Test
  void keepAliveRenewsUpToItsCeiling() throws Exception {
    boardOf(task("a").lease(Duration.ofMillis(90)));
    Board board = open(builder().keepAlive(Duration.ofMillis(150)));
    board.claim("a", "me");

    for (int step = 1; step <= 2; step++) {
      clock.advance(Duration.ofMillis(60));
      while (!board.status("a").lease().expiresAt().equals(clock.instant().plusMillis(90))) {
        Thread.sleep(5);
      }
    }
    clock.advance(Duration.ofMillis(60));
    // Several periods, in which a renewal past the ceiling would have come.
    Thread.sleep(150);

    assertThat(board.status("a").lease().expiresAt()).isEqualTo(TestClock.START.plusMillis(210));
  }
}
