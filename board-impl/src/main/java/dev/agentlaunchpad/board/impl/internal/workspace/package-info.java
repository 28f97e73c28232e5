/** The checks on repositories and artifacts. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.workspace;

import org.jspecify.annotations.NullMarked;
