/** The JSON of replies, which Taskboard's commands and routes share with the tools. Not API. */
@NullMarked
package dev.agentlaunchpad.board.mcp.internal;

import org.jspecify.annotations.NullMarked;
