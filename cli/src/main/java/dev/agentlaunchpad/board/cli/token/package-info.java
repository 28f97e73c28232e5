/** The commands for per-agent tokens. */
@NullMarked
package dev.agentlaunchpad.board.cli.token;

import org.jspecify.annotations.NullMarked;
