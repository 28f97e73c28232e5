/** The public interfaces, each method a few lines that call a feature in a transaction. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.facade;

import org.jspecify.annotations.NullMarked;
