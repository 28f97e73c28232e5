/** The tools and resources: what each takes, does and replies. Knows no transport and no SDK. */
@NullMarked
package dev.agentlaunchpad.board.mcp.internal.catalogue;

import org.jspecify.annotations.NullMarked;
