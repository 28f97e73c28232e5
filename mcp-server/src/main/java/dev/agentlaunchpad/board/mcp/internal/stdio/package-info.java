/**
 * The transport for one client on a pair of streams. Start at {@link
 * dev.agentlaunchpad.board.mcp.internal.stdio.Connection}.
 */
@NullMarked
package dev.agentlaunchpad.board.mcp.internal.stdio;

import org.jspecify.annotations.NullMarked;
