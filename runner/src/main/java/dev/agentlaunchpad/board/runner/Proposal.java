package dev.agentlaunchpad.board.runner;

import dev.agentlaunchpad.board.Planner;
import dev.agentlaunchpad.board.TaskSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent has made of a goal: a plan that the board would accept, or a question.
 *
 * @param question what a person has to {@linkplain PlanRunner#answer answer} first; null if there
 *     is a plan
 * @param tasks the plan, for {@link Planner#addTasks}; empty with a question, or if nothing is left
 *     to do
 * @param summary the agent's own words on it
 * @param file where the plan is kept, whatever becomes of it; null with a question
 * @param spent what all rounds so far have taken
 */
public record Proposal(
    @Nullable String question,
    List<TaskSpec> tasks,
    @Nullable String summary,
    @Nullable Path file,
    Spent spent) {}
