/**
 * Agents that speak the Agent Client Protocol. Only this package touches its SDK.
 *
 * <p>The SDK's session pairs requests with replies. Their contents are read as loose JSON, because
 * its typed records drop a turn's token counts and refuse kinds that are newer than it is.
 */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.agent.acp;

import org.jspecify.annotations.NullMarked;
