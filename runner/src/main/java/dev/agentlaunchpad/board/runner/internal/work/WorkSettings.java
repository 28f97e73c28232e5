package dev.agentlaunchpad.board.runner.internal.work;

import dev.agentlaunchpad.board.ClaimOptions;
import dev.agentlaunchpad.board.runner.internal.agent.AgentProgram;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the operator asked of a worker.
 *
 * @param state where the board is kept, which tells it from other boards
 * @param workTree the top of the git work tree that holds the folder
 * @param options each claim's, with the gate to take if there is one
 * @param out where the program's stdout goes
 */
public record WorkSettings(
    String agentId,
    AgentProgram program,
    Path folder,
    @Nullable Path workTree,
    String state,
    ClaimOptions.Builder options,
    OutputStream out,
    OutputStream err) {}
