/** The services that keep pull requests, behind one small port. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.forge;

import org.jspecify.annotations.NullMarked;
