/** Telling listeners of changes. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.feeds;

import org.jspecify.annotations.NullMarked;
