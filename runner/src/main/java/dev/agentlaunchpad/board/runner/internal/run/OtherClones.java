package dev.agentlaunchpad.board.runner.internal.run;

import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Board;
import dev.agentlaunchpad.board.BoardException;
import dev.agentlaunchpad.board.ErrorCode;
import dev.agentlaunchpad.board.SideTable;
import dev.agentlaunchpad.board.runner.internal.Names;
import dev.agentlaunchpad.board.runner.internal.Options;
import dev.agentlaunchpad.board.runner.internal.destination.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * The live runners of this target in other clones, which know of each other through the board. Each
 * keeps an entry there from running out.
 */
@Singleton
public final class OtherClones {
  private static final Duration RENEW_EVERY = Duration.ofSeconds(5);
  private static final Duration LIFETIME = RENEW_EVERY.multipliedBy(3);
  private static final String PUSH = "pushes";

  private final Board board;
  private final Target target;
  private final String prefix;
  private String name = "";
  private String rules = "";
  private long renewedAtNanos;
  private long turnAskedAtNanos;
  private @Nullable Boolean hasTurn;

  @Inject
  OtherClones(Board board, Target target) {
    this.board = board;
    this.target = target;
    this.prefix = Names.digest(16, target.label()) + " ";
  }

  /**
   * Refuses a run that would land half of the plan on a branch of its own.
   *
   * @param agentId the name of the runner's queue
   * @return how each of the others judges work
   */
  List<Properties> join(String agentId, Properties judging) {
    name = agentId;
    Properties own = new Properties();
    own.putAll(judging);
    own.setProperty(PUSH, Boolean.toString(target.remote() != null));
    rules =
        own.stringPropertyNames().stream()
            .map(key -> key + "=" + own.getProperty(key))
            .collect(joining(" "));
    // The entry comes first, so that of two that start together at least one sees the other.
    renew();
    List<Properties> others = new ArrayList<>();
    live()
        .forEach(
            (other, words) -> {
              Properties theirs = new Properties();
              Stream.of(words.split(" ", -1))
                  .map(word -> word.split("=", 2))
                  .forEach(pair -> theirs.put(pair[0], pair[1]));
              if (target.remote() == null || !Boolean.parseBoolean(theirs.getProperty(PUSH))) {
                throw BoardException.naming(
                    ErrorCode.CONFLICT,
                    "%s is landing this board's work on %s in another clone, so each clone would get a part. Give both runs "
                        .formatted(cloneOf(other), target.branch()),
                    Options.named("push"),
                    ", or stop that one.");
              }
              others.add(theirs);
            });
    return others;
  }

  public void keepAlive() {
    if (System.nanoTime() - renewedAtNanos >= RENEW_EVERY.toNanos()) {
      renew();
    }
  }

  /** Whether this name belongs to a live runner in another clone. */
  public boolean isLiveElsewhere(String agentId) {
    return target.remote() != null
        && live().keySet().stream().anyMatch(other -> cloneOf(other).equals(cloneOf(agentId)));
  }

  public boolean isOwn(String agentId) {
    return cloneOf(agentId).equals(cloneOf(name));
  }

  /** Takes or keeps the queue, unless another clone has it. Two at once would only waste checks. */
  public boolean takeTurn() {
    long now = System.nanoTime();
    if (target.remote() != null
        && (hasTurn == null
            || now - turnAskedAtNanos >= RENEW_EVERY.toNanos() / (hasTurn ? 1 : 10))) {
      turnAskedAtNanos = now;
      String own = cloneOf(name);
      hasTurn =
          table()
              .update(
                  prefix,
                  held ->
                      held.filter(entry -> isLive(entry) && !valueOf(entry).equals(own))
                          .or(() -> entry(own)))
              .filter(entry -> valueOf(entry).equals(own))
              .isPresent();
    }
    return hasTurn == null || hasTurn;
  }

  public void endTurn() {
    if (Boolean.TRUE.equals(hasTurn)) {
      table().update(prefix, held -> held.filter(entry -> !valueOf(entry).equals(cloneOf(name))));
    }
    hasTurn = null;
  }

  void leave() {
    try {
      endTurn();
      table().update(key(name), unused -> Optional.empty());
    } catch (BoardException e) {
      // The entries run out by themselves.
    }
  }

  private void renew() {
    table().update(key(name), unused -> entry(rules + "\n" + name));
    renewedAtNanos = System.nanoTime();
  }

  /** The rules of each, by its name. */
  private Map<String, String> live() {
    Map<String, String> live = new TreeMap<>();
    table()
        .entries()
        .forEach(
            (key, entry) -> {
              String[] parts = valueOf(entry).split("\n", 2);
              if (key.startsWith(prefix)
                  && parts.length == 2
                  && isLive(entry)
                  && !isOwn(parts[1])) {
                live.put(parts[1], parts[0]);
              }
            });
    return live;
  }

  private Optional<String> entry(String value) {
    return Optional.of(board.queries().now().plus(LIFETIME) + " " + value);
  }

  private boolean isLive(String entry) {
    return Instant.parse(entry.substring(0, entry.indexOf(' '))).isAfter(board.queries().now());
  }

  private static String valueOf(String entry) {
    return entry.substring(entry.indexOf(' ') + 1);
  }

  private String key(String agentId) {
    return prefix + Names.digest(16, agentId);
  }

  /** A runner's names differ only after their last slash. */
  private static String cloneOf(String agentId) {
    return agentId.substring(0, Math.max(0, agentId.lastIndexOf('/')));
  }

  private SideTable table() {
    return board.sideTable("runners");
  }
}
