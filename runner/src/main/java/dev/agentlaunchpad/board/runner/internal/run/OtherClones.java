package dev.agentlaunchpad.board.runner.internal.run;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** The live runners of this target in other clones, which know of each other through the board. */
@Singleton
public final class OtherClones {
  private final Board board;
  private final Target target;
  private final RunTable runs;
  private final Presence presence;
  private long turnAskedAtNanos;
  private @Nullable Boolean hasTurn;

  @Inject
  OtherClones(Board board, Target target, RunTable runs, Presence presence) {
    this.board = board;
    this.target = target;
    this.runs = runs;
    this.presence = presence;
  }

  /** Whether this name belongs to a live runner in another clone. */
  public boolean isLiveElsewhere(String agentId) {
    return target.remote() != null
        && !isOwn(agentId)
        && runs.live().stream()
            .filter(other -> other.target().equals(target.label()))
            .anyMatch(other -> cloneOf(other.agentId()).equals(cloneOf(agentId)));
  }

  public boolean isOwn(String agentId) {
    return cloneOf(agentId).equals(cloneOf(presence.agentId()));
  }

  /** Takes or keeps the queue, unless another clone has it. Two at once would only waste checks. */
  public boolean takeTurn() {
    long now = System.nanoTime();
    if (target.remote() != null
        && (hasTurn == null
            || now - turnAskedAtNanos >= RunTable.RENEW_EVERY.toNanos() / (hasTurn ? 1 : 10))) {
      turnAskedAtNanos = now;
      Instant time = board.queries().now();
      String own = time.plus(RunTable.LIFETIME) + " " + presence.agentId();
      hasTurn =
          updateTurn(
                  held ->
                      held.filter(turn -> endOf(turn).isAfter(time) && !isOwn(holderOf(turn)))
                          .or(() -> Optional.of(own)))
              .equals(Optional.of(own));
    }
    return hasTurn == null || hasTurn;
  }

  public void endTurn() {
    if (Boolean.TRUE.equals(hasTurn)) {
      updateTurn(held -> held.filter(turn -> !isOwn(holderOf(turn))));
    }
    hasTurn = null;
  }

  void leave() {
    try {
      endTurn();
    } catch (BoardException e) {
      // The turn runs out by itself.
    }
  }

  /** A runner's names differ only after their last slash. */
  static String cloneOf(String agentId) {
    return agentId.substring(0, Math.max(0, agentId.lastIndexOf('/')));
  }

  private Optional<String> updateTurn(UnaryOperator<Optional<String>> change) {
    return board.sideTable("queue-turns").update(Names.digest(16, target.label()), change);
  }

  private static Instant endOf(String turn) {
    return Instant.parse(turn.substring(0, turn.indexOf(' ')));
  }

  private static String holderOf(String turn) {
    return turn.substring(turn.indexOf(' ') + 1);
  }
}
