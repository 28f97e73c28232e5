/** Where checked work goes. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.destination;

import org.jspecify.annotations.NullMarked;
