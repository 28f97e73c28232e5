package dev.agentlaunchpad.board.runner.internal.lease;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.agentlaunchpad.board.Gate;
import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.Notice;
import dev.agentlaunchpad.board.runner.internal.Lineup;
import dev.agentlaunchpad.board.runner.internal.Notices;
import dev.agentlaunchpad.board.runner.internal.RunSettings;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import dev.agentlaunchpad.board.runner.internal.agent.AgentRun;
import dev.agentlaunchpad.board.runner.internal.agent.AgentSpec;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's agents can work now. Its questions take no lock, since the board asks them in
 * the middle of a claim.
 */
@Singleton
public final class Roster {
  private final Lineup lineup;
  private final Notices notices;
  private final Map<AgentSpec, Pause> pauses = new HashMap<>();
  private final Map<AgentSpec, String> retired = new ConcurrentHashMap<>();

  @Inject
  Roster(RunSettings settings, Notices notices, Clock clock) {
    this.lineup = settings.agents();
    this.notices = notices;
    lineup.all().forEach(agent -> pauses.put(agent.spec(), new Pause(notices, clock)));
  }

  /** The first agent that fits the task and is not paused; null if there is none. */
  public @Nullable AgentProgram agentFor(Task task) {
    return lineup.fitting(task).filter(this::isAvailable).findFirst().orElse(null);
  }

  /** An agent that will attempt or review this task once its pause is over; null if none. */
  @Nullable AgentProgram awaitedFor(Task task) {
    return (task.gate() == Gate.REVIEW
            ? Stream.ofNullable(lineup.reviewer())
            : lineup.fitting(task))
        .filter(agent -> !isRetired(agent) && !isAvailable(agent))
        .min(Comparator.comparing(agent -> pause(agent).end()))
        .orElse(null);
  }

  public boolean canReview() {
    return Stream.ofNullable(lineup.reviewer()).anyMatch(this::isAvailable);
  }

  boolean canAttempt() {
    return lineup.workers().anyMatch(this::isAvailable);
  }

  boolean hasLostEveryWorker() {
    return !lineup.first().isEmpty() && lineup.workers().allMatch(this::isRetired);
  }

  boolean isRetired(AgentProgram agent) {
    return retired.containsKey(agent.spec());
  }

  /** When the latest pause of each agent ends or ended, by its name. */
  public Map<String, Instant> pauses() {
    Map<String, Instant> ends = new LinkedHashMap<>();
    lineup.all().stream()
        .filter(agent -> !isRetired(agent))
        .forEach(
            agent ->
                ends.merge(
                    agent.name(),
                    pause(agent).end(),
                    (one, other) -> one.isAfter(other) ? one : other));
    return ends;
  }

  /** Why agents were retired, in sentences; empty if none was. */
  public String retirements() {
    return retired.values().stream().sorted().collect(joining(" "));
  }

  void afterRun(AgentProgram agent, AgentRun run) {
    pause(agent).after(agent, run);
    if (run.ending() == AgentRun.Ending.UNUSABLE) {
      retire(agent, Notices.gist(run.explanation()));
    }
  }

  void retire(AgentProgram agent, String cause) {
    if (retired.putIfAbsent(agent.spec(), cause) == null) {
      notices.say(Notice.Kind.RETIRED, "Retired " + agent.name() + " for this run. " + cause);
    }
  }

  private boolean isAvailable(AgentProgram agent) {
    return !isRetired(agent) && pause(agent).left().isZero();
  }

  private Pause pause(AgentProgram agent) {
    return requireNonNull(pauses.get(agent.spec()));
  }
}
