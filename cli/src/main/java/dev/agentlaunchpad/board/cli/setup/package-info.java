/** The commands that get a board and its clients going. */
@NullMarked
package dev.agentlaunchpad.board.cli.setup;

import org.jspecify.annotations.NullMarked;
