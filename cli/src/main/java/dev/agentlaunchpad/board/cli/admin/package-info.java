/** The commands that act on the board as a whole. */
@NullMarked
package dev.agentlaunchpad.board.cli.admin;

import org.jspecify.annotations.NullMarked;
