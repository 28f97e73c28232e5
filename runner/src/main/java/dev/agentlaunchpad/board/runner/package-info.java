/**
 * Runs agents on a board's tasks, checks their work and lands it. Start at {@link
 * dev.agentlaunchpad.board.runner.Runner}.
 */
@NullMarked
package dev.agentlaunchpad.board.runner;

import org.jspecify.annotations.NullMarked;
