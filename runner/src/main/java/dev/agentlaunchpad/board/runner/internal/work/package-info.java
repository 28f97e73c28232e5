/** {@code taskboard work}, which turns any program into a worker in a folder of the user's. */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.work;

import org.jspecify.annotations.NullMarked;
