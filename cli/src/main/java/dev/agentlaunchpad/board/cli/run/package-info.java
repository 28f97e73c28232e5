/** {@code run}, and the commands that look back on it. */
@NullMarked
package dev.agentlaunchpad.board.cli.run;

import org.jspecify.annotations.NullMarked;
