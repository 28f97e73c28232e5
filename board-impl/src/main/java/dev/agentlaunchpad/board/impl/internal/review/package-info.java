/** Handing work in and judging it. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.review;

import org.jspecify.annotations.NullMarked;
