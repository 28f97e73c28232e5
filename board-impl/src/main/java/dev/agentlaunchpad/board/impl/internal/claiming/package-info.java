/** Finding ready work, leasing it, waiting for it and briefing whoever gets it. */
@NullMarked
package dev.agentlaunchpad.board.impl.internal.claiming;

import org.jspecify.annotations.NullMarked;
