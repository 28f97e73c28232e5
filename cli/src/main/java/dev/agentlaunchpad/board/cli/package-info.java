/**
 * The {@code taskboard} command. Its flags and output are the interface; these classes are not API.
 */
@NullMarked
package dev.agentlaunchpad.board.cli;

import org.jspecify.annotations.NullMarked;
