/**
 * A board of tasks that agents claim under a lease and submit. Start at {@link
 * dev.agentlaunchpad.board.Board}.
 *
 * <p>The interfaces here are for calling, not for implementing: later releases add methods to them,
 * and constants to the enums. What a call returns is immutable, and shows the board as it stood at
 * that call.
 */
@NullMarked
package dev.agentlaunchpad.board;

import org.jspecify.annotations.NullMarked;
