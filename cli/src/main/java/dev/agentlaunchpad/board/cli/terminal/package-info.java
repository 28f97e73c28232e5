/** Text on its way to a terminal: made harmless, measured, coloured and aligned. */
@NullMarked
package dev.agentlaunchpad.board.cli.terminal;

import org.jspecify.annotations.NullMarked;
