/** Which board a command means, and how it is opened. */
@NullMarked
package dev.agentlaunchpad.board.cli.settings;

import org.jspecify.annotations.NullMarked;
