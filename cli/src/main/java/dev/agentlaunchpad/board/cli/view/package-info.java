/** The board's values as people read them. */
@NullMarked
package dev.agentlaunchpad.board.cli.view;

import org.jspecify.annotations.NullMarked;
