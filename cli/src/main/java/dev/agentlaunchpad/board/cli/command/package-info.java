/** What a command is, and what it gets to work with. */
@NullMarked
package dev.agentlaunchpad.board.cli.command;

import org.jspecify.annotations.NullMarked;
