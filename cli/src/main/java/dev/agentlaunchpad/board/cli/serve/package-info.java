/** {@code taskboard serve}, which offers the board to MCP clients. */
@NullMarked
package dev.agentlaunchpad.board.cli.serve;

import org.jspecify.annotations.NullMarked;
