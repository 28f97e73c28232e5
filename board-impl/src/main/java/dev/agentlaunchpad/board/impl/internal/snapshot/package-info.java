/** The whole board as one document, the digest of its logical state, and fixtures. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.snapshot;

import org.jspecify.annotations.NullMarked;
