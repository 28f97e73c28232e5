/** JSON text to and from maps, lists, strings, numbers and booleans. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.json;

import org.jspecify.annotations.NullMarked;
