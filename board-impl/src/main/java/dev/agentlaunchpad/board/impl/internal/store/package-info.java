/** The store in memory, and the JSON file that makes it durable. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.store;

import org.jspecify.annotations.NullMarked;
