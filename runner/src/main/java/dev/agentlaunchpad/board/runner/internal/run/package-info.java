/**
 * {@code taskboard run}. Start at {@code Dispatcher}, which hands claims to the roles: each {@code
 * Job} and the {@code Reviewer}. The {@code QueueThread} checks and lands what they hand in.
 *
 * <p>Runners of one repository share nothing but the board, git, and the locks and records in
 * {@code .git/taskboard}. What makes that safe, whenever one is killed:
 *
 * <ul>
 *   <li>A role works in a locked slot, under the slot's name. A lock ends with its process, so any
 *       runner can tell an abandoned slot, and {@code SlotRecovery} stops its program, saves its
 *       files and ends its lease at once.
 *   <li>A job writes its {@code Attempt} down before it touches the task's branch, and deletes that
 *       when all is saved. Meanwhile nobody takes that task, whatever became of the lease.
 *   <li>The target moves only from the tip that was merged and checked, so a commit or a reset by a
 *       person makes the queue start again, and is never undone.
 *   <li>The target moves before the board is told. After a kill between the two, the next queue
 *       finds the trailer of the hand-in there and passes the gate.
 * </ul>
 */
@NullMarked
package dev.agentlaunchpad.board.runner.internal.run;

import org.jspecify.annotations.NullMarked;
