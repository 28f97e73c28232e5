/**
 * The transport for one client on a pair of streams. Start at {@link
 * dev.agentlaunchpad.board.mcp.internal.stdio.StdioConnection}.
 */
@NullMarked
package dev.agentlaunchpad.board.mcp.internal.stdio;

import org.jspecify.annotations.NullMarked;
