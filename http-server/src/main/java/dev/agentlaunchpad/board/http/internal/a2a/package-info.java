/** The Agent2Agent endpoint, an adapter in which one A2A task is one board task. */
@NullMarked
package dev.agentlaunchpad.board.http.internal.a2a;

import org.jspecify.annotations.NullMarked;
