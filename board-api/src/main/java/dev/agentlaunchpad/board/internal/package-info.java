/**
 * Input checks and wire forms that Taskboard's modules share. Not API: it may change in any
 * release.
 */
@NullMarked
package dev.agentlaunchpad.board.internal;

import org.jspecify.annotations.NullMarked;
