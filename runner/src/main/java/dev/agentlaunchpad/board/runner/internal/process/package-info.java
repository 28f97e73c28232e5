/**
 * Starting programs so that none outlives its purpose.
 *
 * <p>A {@code Child} starts in a session of its own, with a random mark in its environment, and is
 * held back until its {@code Slot} has written both down. From then on three things can end it and
 * all that it starts: this process; the slot's {@code Guard}, if this process is killed; and the
 * slot's next holder, if the guard was killed too.
 */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.process;

import org.jspecify.annotations.NullMarked;
