/** The page that people keep open, and the routes under {@code /ui/} that only it uses. Not API. */
@NullMarked
package dev.agentlaunchpad.board.http.web;

import org.jspecify.annotations.NullMarked;
