/** {@code taskboard plan}: an agent's rounds on a goal, until the board would accept its plan. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.plan;

import org.jspecify.annotations.NullMarked;
