/** Reads the plans of other tools, and tasks files, into tasks to add. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.importing;

import org.jspecify.annotations.NullMarked;
