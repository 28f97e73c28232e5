/** The commands that look at the board. */
@NullMarked
package dev.agentlaunchpad.board.cli.query;

import org.jspecify.annotations.NullMarked;
