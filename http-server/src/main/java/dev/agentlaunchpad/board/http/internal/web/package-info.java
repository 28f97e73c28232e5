/** The page that people keep open, and the routes under {@code /ui/} that only it uses. */
@NullMarked
package dev.agentlaunchpad.board.http.internal.web;

import org.jspecify.annotations.NullMarked;
