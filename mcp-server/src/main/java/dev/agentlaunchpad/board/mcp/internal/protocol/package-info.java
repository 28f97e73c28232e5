/** MCP's methods and revisions, for any transport. */
@NullMarked
package dev.agentlaunchpad.board.mcp.internal.protocol;

import org.jspecify.annotations.NullMarked;
