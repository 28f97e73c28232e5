/**
 * The board's rules, as pure functions of tasks and time. Nothing here reads a store or a clock.
 */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.rules;

import org.jspecify.annotations.NullMarked;
