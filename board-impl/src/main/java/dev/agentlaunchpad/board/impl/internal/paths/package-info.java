/** Tells whether the files, folders and globs of two tasks may be the same. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.paths;

import org.jspecify.annotations.NullMarked;
