/** Summaries and searches. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.reporting;

import org.jspecify.annotations.NullMarked;
