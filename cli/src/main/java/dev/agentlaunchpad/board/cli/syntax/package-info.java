/** What a command accepts, and the values that it was given. */
@NullMarked
package dev.agentlaunchpad.board.cli.syntax;

import org.jspecify.annotations.NullMarked;
