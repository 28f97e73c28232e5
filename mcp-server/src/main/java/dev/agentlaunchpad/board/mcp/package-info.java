/** The board as MCP tools and resources: served on stdio, or registered on a host's own server. */
@NullMarked
package dev.agentlaunchpad.board.mcp;

import org.jspecify.annotations.NullMarked;
