/** The board's side of running a program: which task, keeping its lease, and how the lease ends. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.lease;

import org.jspecify.annotations.NullMarked;
