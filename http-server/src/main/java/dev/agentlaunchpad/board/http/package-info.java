/** Serves a board over HTTP; {@link dev.agentlaunchpad.board.http.HttpServer} is the way in. */
@NullMarked
package dev.agentlaunchpad.board.http;

import org.jspecify.annotations.NullMarked;
