/** The gates: handed-in work is merged with the target, screened, checked, reviewed and landed. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.queue;

import org.jspecify.annotations.NullMarked;
