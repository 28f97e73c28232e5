package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.TaskSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent has made of a goal: a plan that the board would accept, or a question. */
public interface Proposal {
  /** What a person has to {@linkplain PlanRunner#answer answer} first; null if there is a plan. */
  @Nullable String question();

  /** The plan, for {@link Planner#addTasks}; empty with a question, or if nothing is left to do. */
  List<TaskSpec> tasks();

  /** The agent's own words on it. */
  @Nullable String summary();

  /** Where the plan is kept, whatever becomes of it; null with a question. */
  @Nullable Path file();

  /** What all rounds so far have taken. */
  Spent spent();
}
