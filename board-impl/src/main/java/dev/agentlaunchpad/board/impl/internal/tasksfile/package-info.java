/** Reading the tasks file. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.tasksfile;

import org.jspecify.annotations.NullMarked;
