/** The repository, through the real {@code git} program. Nothing here knows the board. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.git;

import org.jspecify.annotations.NullMarked;
