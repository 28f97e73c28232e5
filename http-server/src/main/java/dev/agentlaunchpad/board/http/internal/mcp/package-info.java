/**
 * MCP over HTTP.
 *
 * <p>The SDK's servlets read and check the messages. By themselves they would hold a thread for
 * each call that waits, write in a way that blocks and miss a client's leaving, so responses that
 * stay open are those of {@link dev.agentlaunchpad.board.http.internal.Streams}.
 */
@NullMarked
package dev.agentlaunchpad.board.http.internal.mcp;

import org.jspecify.annotations.NullMarked;
