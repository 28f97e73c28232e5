/** Transactions over the store, and the records within one. Every feature builds on this. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.ledger;

import org.jspecify.annotations.NullMarked;
