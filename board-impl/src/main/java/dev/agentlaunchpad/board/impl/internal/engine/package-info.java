/** The board itself: each call runs the rules on a ledger, inside a transaction of the store. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.engine;

import org.jspecify.annotations.NullMarked;
