/** What the routes share: access, bodies and streams. Nothing here or below is API. */
@NullMarked
package dev.agentlaunchpad.board.http.internal;

import org.jspecify.annotations.NullMarked;
