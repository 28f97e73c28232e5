/** The ports that an embedder may implement. Methods added in later releases will have defaults. */
@NullMarked
package dev.agentlaunchpad.board.spi;

import org.jspecify.annotations.NullMarked;
