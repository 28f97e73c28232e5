/** The folders in which programs run. Each is a repository of its own, and starts clean. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.workspace;

import org.jspecify.annotations.NullMarked;
