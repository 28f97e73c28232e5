/** What the routes share: access, bodies and streams. Not API. */
@NullMarked
package dev.agentlaunchpad.board.http.internal;

import org.jspecify.annotations.NullMarked;
