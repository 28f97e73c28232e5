package dev.agentlaunchpad.board.runner.internal;

import static java.util.Objects.requireNonNullElse;

import dev.agentlaunchpad.board.Task;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agents of a run, each list in the order of preference.
 *
 * @param retry those for a task that has had a setback
 * @param shared the capabilities of them all; null for those that a job has registered
 */
public record Lineup(
    List<AgentProgram> first,
    List<AgentProgram> retry,
    @Nullable AgentProgram reviewer,
    @Nullable List<String> shared) {
  public List<AgentProgram> all() {
    return Stream.concat(workers(), Stream.ofNullable(reviewer)).distinct().toList();
  }

  /** Those that attempt tasks. */
  public Stream<AgentProgram> workers() {
    return Stream.concat(first.stream(), retry.stream());
  }

  /** What a job claims with; null leaves it to the board. */
  public @Nullable List<String> capabilities() {
    List<String> own = workers().flatMap(agent -> agent.spec().capabilities().stream()).toList();
    return own.isEmpty()
        ? shared
        : Stream.concat(own.stream(), sharedOrNone().stream()).distinct().toList();
  }

  /** The agents that can do this task, best first. */
  public Stream<AgentProgram> fitting(Task task) {
    List<String> needed =
        capabilities() == null
            ? List.of()
            : task.spec().capabilities().stream()
                .filter(name -> !sharedOrNone().contains(name))
                .toList();
    return Stream.concat(task.setbacks() > 0 ? retry.stream() : Stream.empty(), first.stream())
        .filter(agent -> agent.spec().capabilities().containsAll(needed));
  }

  private List<String> sharedOrNone() {
    return requireNonNullElse(shared, List.of());
  }
}
