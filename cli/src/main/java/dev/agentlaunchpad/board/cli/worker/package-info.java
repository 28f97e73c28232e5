/** The commands of someone who takes tasks and hands them in. */
@NullMarked
package dev.agentlaunchpad.board.cli.worker;

import org.jspecify.annotations.NullMarked;
