/**
 * Opens boards: {@link dev.agentlaunchpad.board.impl.Boards} for any program, and {@link
 * dev.agentlaunchpad.board.impl.BoardModule} for one that uses Dagger. The packages under {@code
 * internal} are not API.
 */
@NullMarked
package dev.agentlaunchpad.board.impl;

import org.jspecify.annotations.NullMarked;
