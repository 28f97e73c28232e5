/** What programs have printed, by task. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.log;

import org.jspecify.annotations.NullMarked;
