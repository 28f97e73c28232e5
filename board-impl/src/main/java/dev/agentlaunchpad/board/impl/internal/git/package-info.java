/** Looks at git repositories through the {@code git} program, without changing them. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.git;

import org.jspecify.annotations.NullMarked;
