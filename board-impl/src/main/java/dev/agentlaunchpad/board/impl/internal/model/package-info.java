/** What a board stores, with its JSON form and its keys. Both are part of the stored formats. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.model;

import org.jspecify.annotations.NullMarked;
