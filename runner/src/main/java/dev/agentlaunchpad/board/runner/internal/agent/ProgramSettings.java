package dev.agentlaunchpad.board.runner.internal.agent;

import dev.agentlaunchpad.board.NextClaim;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What every agent's program is given.
 *
 * @param environment the variables of every program, checks included
 * @param boardVariables those that lead an agent's program to the board
 * @param input makes its stdin from the claim; null to give it the prompt
 */
public record ProgramSettings(
    Map<String, String> environment,
    Map<String, String> boardVariables,
    @Nullable Function<NextClaim, String> input,
    Duration timeout) {}
