/**
 * The table of operations, from which tools, commands and web actions derive. The project's modules
 * share it; it is no public API.
 */
@NullMarked
package dev.agentlaunchpad.board.operations;

import org.jspecify.annotations.NullMarked;
