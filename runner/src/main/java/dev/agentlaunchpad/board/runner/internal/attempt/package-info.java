/**
 * An agent's attempt at a task. Its work is a change: the difference between the commit that it
 * started from and its files at the end. What the agent did with git on the way has no say in what
 * lands. Start at {@code Job}.
 */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.attempt;

import org.jspecify.annotations.NullMarked;
