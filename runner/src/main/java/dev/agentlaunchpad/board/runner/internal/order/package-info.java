/** The order of claims and landings. It only advises: the board decides what can be claimed. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.order;

import org.jspecify.annotations.NullMarked;
