/** Adding tasks and changing the plan. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.planning;

import org.jspecify.annotations.NullMarked;
