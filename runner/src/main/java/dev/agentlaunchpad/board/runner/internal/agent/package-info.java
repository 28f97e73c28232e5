/** Talking to an agent's program: its command line, its prompt, its output and its result file. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.agent;

import org.jspecify.annotations.NullMarked;
