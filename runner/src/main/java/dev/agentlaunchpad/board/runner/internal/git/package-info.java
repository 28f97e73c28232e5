/** Starting git, and reading and writing its objects and refs. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.git;

import org.jspecify.annotations.NullMarked;
