/** The Agent2Agent endpoint, an adapter in which one A2A task is one board task. Not API. */
@NullMarked
package dev.agentlaunchpad.board.http.a2a;

import org.jspecify.annotations.NullMarked;
