/** Tokens, and the side tables in which they and hosts keep things. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.access;

import org.jspecify.annotations.NullMarked;
