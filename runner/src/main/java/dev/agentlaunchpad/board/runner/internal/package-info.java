/** What every part of the runner shares. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal;

import org.jspecify.annotations.NullMarked;
