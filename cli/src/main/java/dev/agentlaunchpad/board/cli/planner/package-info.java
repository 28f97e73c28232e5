/** The commands of someone who shapes the plan and steers tasks. */
@NullMarked
package dev.agentlaunchpad.board.cli.planner;

import org.jspecify.annotations.NullMarked;
