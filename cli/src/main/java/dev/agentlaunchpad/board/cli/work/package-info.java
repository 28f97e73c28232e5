/** {@code taskboard work}, which turns any program into a worker. */
@NullMarked
package dev.agentlaunchpad.board.cli.work;

import org.jspecify.annotations.NullMarked;
